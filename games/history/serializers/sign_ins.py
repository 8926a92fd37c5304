"""A pupil's sign-ins, each with the moves that it made."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Self
from uuid import UUID

from rest_framework import serializers

from games.models import Move, Seat
from mathpro.core import sql, timekeeper
from mathpro.core.shapes import about, serializer_for, shape
from mathpro.schools.hooks import Export
from mathpro.schools.models import SignIn


@shape
class SignInGameShape:
    game: UUID
    moves: list[int] = about("The numbers of those that this sign-in made.")


@shape
class SignInShape:
    """One use of a pupil's card. No device or address is stored."""

    number: int = about("Counts the pupil's sign-ins from 1, and is never given out again.")
    started_at: datetime
    ended_at: datetime | None = about("Null while it lasts. A renewal is the same sign-in.")
    games: list[SignInGameShape] = about("In the order of its first move in each.")

    @classmethod
    def each_of(cls, sign_ins: Sequence[SignIn]) -> list[Self]:
        """In one query. No index holds a move's sign-in, so it goes by way of the pupils' games."""
        seats = Seat.objects.filter(player__in={each.player_id for each in sign_ins})
        moves = Move.objects.filter(
            game__in=seats.values("game"), sign_in_id__in=sql.ids(each.id for each in sign_ins)
        )
        made: dict[UUID, dict[UUID, list[int]]] = defaultdict(dict)
        rows = moves.order_by("at", "number").values_list("sign_in_id", "game_id", "number")
        for sign_in_id, game_id, number in rows:
            made[sign_in_id].setdefault(game_id, []).append(number)
        now = timekeeper.now()
        return [
            cls(
                number=each.number,
                started_at=each.started_at,
                ended_at=each.end_as_of(now),
                games=[SignInGameShape(game=id, moves=own) for id, own in made[each.id].items()],
            )
            for each in sign_ins
        ]


class ExportedSignIns(serializers.ListField):
    child = serializer_for(SignInShape)()

    def get_attribute(self, export: Export) -> list[SignInShape]:
        return SignInShape.each_of(list(export.player.sign_ins.order_by("number")))
