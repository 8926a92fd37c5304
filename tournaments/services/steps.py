"""Taking a tournament through its next step: a start, a recount, a new round or its close.

Each step is worked out from the rows without a lock. It is then saved under the lock, if the
tournament's revision is still the one that was read.
"""

from collections.abc import Callable, Collection
from contextlib import nullcontext
from datetime import timedelta
from functools import cache
from typing import Any
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import F, Func, IntegerField, OuterRef, Q, QuerySet, Subquery

from games.models import IN_PROGRESS, Game, store
from games.services.pauses import LONG_OUTAGE
from mathpro.core import timekeeper
from mathpro.core.errors import NotFound
from mathpro.core.sweeper import Sweeper
from tournaments.models import UNDER_WAY, Tournament, TournamentStatus
from tournaments.services import controls
from tournaments.services.controls import prepare_start
from tournaments.services.locks import lock_tournament, save_change, wake
from tournaments.services.recounts import Recount
from tournaments.services.rounds import (
    NextRound,
    batches_to_seat,
    drop_later_rounds,
    seat_next_batch,
    time_out_some_games,
)

# After this many steps have been overtaken by someone's change, the next is made under the lock.
LOST_RACES = 3
# With more games than this in play, moves would queue behind a recount, so it rests longer.
CROWD = 150
CROWDED_REST = timedelta(minutes=1)

Step = Callable[[Tournament], None]
"""The part of a step that must be done under the lock."""

_sweeper = Sweeper()


@cache
def _with_games_playing() -> QuerySet[Any]:
    games = Game.objects.filter(tournament_id=OuterRef("id"), status__in=IN_PROGRESS)
    count = Func("status", function="COUNT", output_field=IntegerField())
    return Tournament.objects.annotate(playing=Subquery(games.values(count=count)))


def may_have_a_step(now: Any) -> QuerySet[Any]:
    """Beat rests while there are none, as through a league's quiet week."""
    return _with_games_playing().filter(
        Q(needs_recount=True)
        | Q(status__in=[TournamentStatus.DRAFT, *UNDER_WAY], next_round_at__lte=now)
        | Q(status=TournamentStatus.DRAFT, cup_date__isnull=False, ends_at__lte=now)
        | Q(Q(finishing=True) | Q(ends_at__lte=now), status=TournamentStatus.RUNNING)
        | Q(~Q(counted_playing=F("playing")), status__in=UNDER_WAY)
    )


def sweep_tournaments() -> None:
    """Advance every tournament that has a step due. When none has, this is one query."""
    due = [
        each.id
        for each in may_have_a_step(timekeeper.now()).order_by("?")
        if _is_recount_due(each, each.playing)
        or _is_round_due(each, each.playing)
        or _is_closing(each, each.playing)
        or _has_lapsed(each)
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


def interrupt_rounds(tournament_ids: Collection[UUID]) -> None:
    """After a long outage. Nobody waits for anybody in a self-paced one, so it goes on."""
    for id in tournament_ids:
        with transaction.atomic():
            tournament = lock_tournament(id)
            is_running = tournament.status == TournamentStatus.RUNNING
            if is_running and not tournament.get_format().is_self_paced:
                controls.interrupt(tournament)


def advance_tournament(tournament_id: UUID) -> None:
    """Safe to run at any time, and twice at once. Most messages are dismissed in one query."""
    try:
        _take_steps(tournament_id)
    except (NotFound, IntegrityError):
        # A draft may be deleted while its step is being worked out.
        if Tournament.objects.filter(id=tournament_id).exists():
            raise


def _take_steps(tournament_id: UUID) -> None:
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
    if _has_lapsed(tournament):
        return controls.lapse
    is_uncounted = tournament.needs_recount or playing != tournament.counted_playing
    if is_uncounted and batches_to_seat(tournament).exists():
        return seat_next_batch
    if _is_closing(tournament, playing):
        return time_out_some_games if tournament.finishing else _close
    if _is_recount_due(tournament, playing):
        return Recount(tournament, playing).save
    if not _is_round_due(tournament, playing):
        return None
    if tournament.status == TournamentStatus.DRAFT:
        return prepare_start(tournament)
    assert tournament.next_round_at
    if timekeeper.now() - tournament.next_round_at > LONG_OUTAGE:
        return controls.interrupt
    return NextRound(tournament).save


def _close(tournament: Tournament) -> None:
    drop_later_rounds(tournament)
    save_change(tournament)


def _has_lapsed(tournament: Tournament) -> bool:
    is_unplayed = tournament.is_in_cup and tournament.status == TournamentStatus.DRAFT
    return is_unplayed and tournament.has_run_out(timekeeper.now())


def _is_closing(tournament: Tournament, playing: int) -> bool:
    """Whether its end has come, or a self-paced one has games to time out because it has.

    A replay after the end is not hurried.
    """
    if tournament.status != TournamentStatus.RUNNING or tournament.ended_at:
        return False
    if tournament.finishing:
        return playing > 0 and tournament.get_format().is_self_paced
    return tournament.has_run_out(timekeeper.now())


def _is_recount_due(tournament: Tournament, playing: int) -> bool:
    if tournament.needs_recount:
        return True
    if playing == tournament.counted_playing:
        return False
    # The round's last game is never kept waiting. The sweep comes back for the others.
    if not playing or tournament.recount_after is None:
        return True
    # A knockout's recount replays its draws, and children are waiting for those.
    gives_way = playing > CROWD and not tournament.get_format().eliminates
    return tournament.recount_after + gives_way * CROWDED_REST <= timekeeper.now()


def _is_round_due(tournament: Tournament, playing: int) -> bool:
    due_at = tournament.next_round_at
    return due_at is not None and due_at <= timekeeper.now() and not playing
