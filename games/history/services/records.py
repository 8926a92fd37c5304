"""A game's record, whole or for one pupil's family."""

from dataclasses import replace

from games.history.serializers.records import RecordShape
from games.models.seated_game import SeatedGame
from mathpro.schools.models import Player
from mathpro.schools.services.mentions import without_anyone_but


def record_of(seated: SeatedGame, pupil: Player | None = None) -> RecordShape:
    """With a `pupil`, it names nobody else. The others' ids stay, as the fingerprint holds them."""
    record = RecordShape.of(seated, seated.moves())
    if pupil is None:
        return record
    for seat in record.seats:
        if seat.player.id != pupil.id:
            seat.player = replace(seat.player, name=f"Player {seat.seat + 1}", alias=None)
    if record.void_reason:
        [record.void_reason] = without_anyone_but(pupil, [record.void_reason])
    return record
