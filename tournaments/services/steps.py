"""Taking a tournament through its next step: a start, a recount or a new round.

Each step is worked out from the rows without a lock. It is then saved under the lock, if the
tournament's revision is still the one that was read.
"""

from collections.abc import Callable
from contextlib import nullcontext
from datetime import timedelta
from functools import cache
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Func, IntegerField, OuterRef, Q, QuerySet, Subquery

from games.models import IN_PROGRESS, Game, store
from mathpro.core import timekeeper
from mathpro.core.sweeper import Sweeper
from tournaments.models import OVER, UNDER_WAY, Tournament, TournamentStatus
from tournaments.services import controls
from tournaments.services.locks import lock_tournament, save_change, wake
from tournaments.services.recounts import Recount
from tournaments.services.rounds import NextRound, batches_to_seat, seat_next_batch

# After this many steps have been overtaken by someone's change, the next is made under the lock.
LOST_RACES = 3

Step = Callable[[Tournament], None]
"""The part of a step that must be done under the lock."""

_sweeper = Sweeper()


@cache
def _with_games_playing() -> QuerySet[Any]:
    games = Game.objects.filter(tournament_id=OuterRef("id"), status__in=IN_PROGRESS)
    count = Func("status", function="COUNT", output_field=IntegerField())
    return Tournament.objects.annotate(playing=Subquery(games.values(count=count)))


@cache
def _watched() -> QuerySet[Any]:
    scheduled = Q(status=TournamentStatus.DRAFT, next_round_at__isnull=False)
    return _with_games_playing().filter(Q(status__in=UNDER_WAY) | Q(needs_recount=True) | scheduled)


def sweep_tournaments() -> None:
    """Advance every tournament that has a step due. When none has, this is one query."""
    due = [
        each.id
        for each in _watched().order_by("?")
        if _is_recount_due(each, each.playing) or _is_round_due(each, each.playing)
    ]
    _sweeper.sweep(due, advance_tournament, seconds=5)


def advance_if_round_is_over(tournament_id: UUID) -> None:
    """Send a message after a round's last game. Until then, the sweep keeps the standings fresh.

    Call it once the ending has committed. Then, of two last games that end together, at least one
    finds no other in progress.
    """
    if not store.any_in_progress(tournament_id):
        wake(tournament_id)


def follow_clock_back(step: timedelta) -> None:
    """Keep each break as long as it was. A draft's `starts_at` is a time of day, and stays."""
    for id in Tournament.objects.filter(status__in=UNDER_WAY).values_list("id", flat=True):
        with transaction.atomic():
            tournament = lock_tournament(id)
            tournament.recount_after = None
            if tournament.next_round_at:
                tournament.next_round_at -= step
            save_change(tournament)


def advance_tournament(tournament_id: UUID) -> None:
    """Safe to run at any time, and twice at once. Most messages are dismissed in one query."""
    lost = 0
    while True:
        with transaction.atomic() if lost >= LOST_RACES else nullcontext():
            if lost >= LOST_RACES:
                lock_tournament(tournament_id)
            seen = _with_games_playing().filter(id=tournament_id).first()
            step = _work_out_step(seen, seen.playing) if seen else None
            if seen is None or step is None:
                return
            with transaction.atomic():
                tournament = lock_tournament(tournament_id)
                if tournament.revision == seen.revision:
                    step(tournament)
                    lost = 0
                else:
                    lost += 1


def _work_out_step(tournament: Tournament, playing: int) -> Step | None:
    if tournament.status == TournamentStatus.CANCELLED and playing:
        return controls.void_some_games
    if tournament.needs_recount and batches_to_seat(tournament).exists():
        return seat_next_batch
    if _is_recount_due(tournament, playing):
        return Recount(tournament, playing).save
    if not _is_round_due(tournament, playing):
        return None
    if tournament.status != TournamentStatus.DRAFT:
        return NextRound(tournament).save
    source = tournament.seeded_from if tournament.awaits_qualifiers else None
    return None if source and source.status not in OVER else controls.prepare_start(tournament)


def _is_recount_due(tournament: Tournament, playing: int) -> bool:
    if tournament.needs_recount:
        return True
    if playing == tournament.counted_playing:
        return False
    # The round's last game is never kept waiting. The sweep comes back for the others.
    return not (
        playing and tournament.recount_after and tournament.recount_after > timekeeper.now()
    )


def _is_round_due(tournament: Tournament, playing: int) -> bool:
    due_at = tournament.next_round_at
    return due_at is not None and due_at <= timekeeper.now() and not playing
