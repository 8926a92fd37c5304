"""Erasing who a pupil is. Their seats, moves and results stay, so that others' still hold."""

from typing import Any
from uuid import UUID

from django.contrib.admin.models import LogEntry
from django.db import transaction

from mathpro.core import timekeeper
from mathpro.core.sqlite import leftovers
from mathpro.schools.access import Caller
from mathpro.schools.hooks import Erasure, pupil_data
from mathpro.schools.models import AuditEntry, Player
from mathpro.schools.services import audit, mentions
from mathpro.schools.services.aliases import new_aliases
from mathpro.schools.services.players import lock_player

# Games and standings go on showing the seat, and need something to call it.
FORMER_PUPIL = "Former pupil"
FORMER_BOT = "Former bot"


def erase_player(caller: Caller, player_id: UUID) -> None:
    """Locks the school, then tournaments, games and last the player, as a new round does."""
    with leftovers.overwritten(), transaction.atomic():
        player = lock_player(caller, player_id)
        erasure = _erasure_of(caller, player)
        for app in pupil_data:
            app.erase(erasure)
        _remove_from_logs(erasure)
        _blank(player)
        audit.record(caller, "player.erase", player.id)
    for app in pupil_data:
        app.after_erasure(player.id)


def remove_from_reasons_about(targets: Any, erasure: Erasure) -> None:
    """Take any part of the name out of the audit log's reasons about these ids."""
    entries = AuditEntry.objects.filter(school_id=erasure.player.school_id, target__in=targets)
    mentions.remove(erasure.any_names, entries, "reason")


def _erasure_of(caller: Caller, player: Player) -> Erasure:
    if player.bot:
        return Erasure(caller, player, set(), set())
    full_names = mentions.full_names(player.first_name, player.last_name) | {player.alias}
    any_names = mentions.any_names(player.first_name, player.last_name, player.student_id)
    return Erasure(caller, player, full_names, any_names | full_names)


def _remove_from_logs(erasure: Erasure) -> None:
    player = erasure.player
    remove_from_reasons_about([player.id], erasure)
    entries = AuditEntry.objects.filter(school_id=player.school_id)
    mentions.remove(erasure.full_names, entries, "reason")
    # The admin keeps a log of its own, with each changed row's name.
    LogEntry.objects.filter(object_id=str(player.id)).update(object_repr=FORMER_PUPIL)


def _blank(player: Player) -> None:
    # The old alias was printed beside the name, on the pupil's card.
    taken = Player.objects.filter(school_id=player.school_id).values_list("alias", flat=True)
    [player.alias] = new_aliases(1, set(taken))
    player.first_name = FORMER_BOT if player.bot else FORMER_PUPIL
    player.last_name = player.student_id = player.card_nonce = ""
    player.classroom = player.code_digest = None
    player.is_house_bot = False
    player.erased_at = timekeeper.now()
    player.save()
    player.tokens.all().delete()
