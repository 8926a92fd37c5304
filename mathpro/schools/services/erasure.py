"""Erasing who a pupil is. Their seats, moves and results stay, so that others' still hold."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from operator import attrgetter
from typing import Any
from uuid import UUID

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import QuerySet

from mathpro.core import timekeeper
from mathpro.core.sqlite import leftovers
from mathpro.core.sweeper import Sweeper
from mathpro.schools.access import Caller
from mathpro.schools.hooks import Erasure, pupil_data
from mathpro.schools.models import FLUENT_SECONDS, AuditEntry, Player, School
from mathpro.schools.services import audit, command_line, mentions
from mathpro.schools.services.aliases import new_aliases
from mathpro.schools.services.leavers import mark_left
from mathpro.schools.services.namesakes import mark_namesakes
from mathpro.schools.services.players import lock_player
from mathpro.schools.services.schools import lock_school
from mathpro.schools.services.stored_answers import erase_answers_about

# Games and standings go on showing the seat, and need something to call it.
FORMER_PUPIL = "Former pupil"
FORMER_BOT = "Former bot"
RETENTION_SECONDS = 2

_sweeper = Sweeper()


def erase_player(caller: Caller, player_id: UUID) -> None:
    with erasing(caller) as to_erase:
        to_erase.append(lock_player(caller, player_id))


@contextmanager
def erasing(caller: Caller, *, reason: str = "") -> Iterator[list[Player]]:
    """A transaction that ends by erasing the players whom the block has put in the list.

    The block takes the school's lock. Then come tournaments, games and last the players, which is
    also a new round's order.
    """
    players: list[Player] = []
    with leftovers.overwritten(), transaction.atomic():
        yield players
        if players:
            _erase(caller, players, reason)
    for player in players:
        for app in pupil_data:
            app.after_erasure(player.id)


def _erase(caller: Caller, players: Sequence[Player], reason: str) -> None:
    mark_left(caller, [], erased=players)
    # In order of id, which is how other writers lock several pupils' rows.
    for player in sorted(players, key=attrgetter("id")):
        erasure = _erasure_of(caller, player)
        for app in pupil_data:
            app.erase(erasure)
        _remove_from_logs(erasure)
        erase_answers_about(player)
    # The old alias was printed beside the name, on the pupil's card.
    taken = Player.objects.filter(school_id=caller.school_id).values_list("alias", flat=True)
    for player, alias in zip(players, new_aliases(len(players), set(taken)), strict=True):
        _blank(player, alias)
    mark_namesakes(caller.school_id)
    audit.record_each(caller, "player.erase", ((each.id, {}) for each in players), reason=reason)


def erase_overdue_leavers() -> None:
    """Apply each school's retention rule, for a moment. The next run finds the rest."""
    schools = School.objects.filter(erase_leavers_after_days__isnull=False)
    due = (school.id for school in schools for _ in range(_overdue(school).count()))
    _sweeper.sweep(due, _erase_one_overdue, seconds=RETENTION_SECONDS)


def _erase_one_overdue(school_id: UUID) -> None:
    """One to a transaction, since a pupil may have years of answers to delete."""
    caller = command_line.caller_for(school_id)
    with erasing(caller, reason="The school's rule for leavers.") as to_erase:
        # Read again under the lock: a pupil may have come back, or the rule been changed.
        to_erase += _overdue(lock_school(school_id))[:1]


def _overdue(school: School) -> QuerySet[Player]:
    days = school.erase_leavers_after_days
    if days is None:
        return Player.objects.none()
    return school.players.filter(erased_at=None, left_at__lte=timekeeper.now() - timedelta(days))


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


def _blank(player: Player, alias: str) -> None:
    player.alias = alias
    player.first_name = FORMER_BOT if player.bot else FORMER_PUPIL
    player.last_name = player.student_id = player.card_nonce = ""
    player.classroom = player.code_digest = None
    player.sums, player.fluent_seconds, player.time_factor = None, FLUENT_SECONDS, 1
    player.is_house_bot = False
    player.erased_at = timekeeper.now()
    player.save()
