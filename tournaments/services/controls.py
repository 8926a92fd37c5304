"""Start, pause, resume, finish and cancel. Each can be repeated, and then changes nothing."""

from collections.abc import Callable
from functools import partial
from uuid import UUID

from django.db import transaction

from games.models import IN_PROGRESS, Game
from games.services.pauses import pause_games, resume_games
from games.services.voids import make_void
from mathpro.core import timekeeper
from mathpro.core.errors import Conflict, Refusal
from mathpro.schools.access import Caller
from mathpro.schools.services import audit
from tournaments.formats.base import CannotStart
from tournaments.models import SeatingBatch, Tournament, TournamentStatus
from tournaments.services import entrants, seeds
from tournaments.services.endings import end_tournament
from tournaments.services.locks import (
    clear_break,
    lock_tournament,
    refuse_if_over,
    save_change,
    wake,
)
from tournaments.services.rounds import drop_later_rounds

VOIDS_PER_LOCK = 25
QUALIFIERS_PER_LOCK = 4000
CANCELLED = "The tournament was cancelled."


@transaction.atomic
def start_tournament(caller: Caller, tournament_id: UUID) -> Tournament:
    tournament = lock_tournament(tournament_id)
    if tournament.status == TournamentStatus.CANCELLED:
        refuse_if_over(tournament)
    if tournament.status == TournamentStatus.DRAFT:
        if tournament.awaits_qualifiers:
            seeds.enter_qualifiers(tournament)
        _start(tournament, seeds.by_lot(tournament))
        _save(caller, "start", tournament)
    return tournament


def prepare_start(draft: Tournament) -> Callable[[Tournament], None]:
    """Work out, without the lock, the next step of starting a draft at its `starts_at`."""
    try:
        if draft.awaits_qualifiers:
            qualifiers = seeds.Qualifiers(draft, at_most=QUALIFIERS_PER_LOCK)
            return partial(_enter_qualifiers, qualifiers=qualifiers)
    except Refusal as refusal:
        return partial(_hold, refusal=refusal)
    return partial(_start_unattended, lots=seeds.by_lot(draft))


def _enter_qualifiers(tournament: Tournament, *, qualifiers: seeds.Qualifiers) -> None:
    qualifiers.save()
    if qualifiers.is_all:
        tournament.awaits_qualifiers, tournament.needs_recount = False, True
    save_change(tournament)


def _start_unattended(tournament: Tournament, *, lots: seeds.Seeds | None) -> None:
    try:
        _start(tournament, lots)
    except Refusal as refusal:
        _hold(tournament, refusal=refusal)
    else:
        save_change(tournament)


def _hold(tournament: Tournament, *, refusal: Refusal) -> None:
    clear_break(tournament)
    tournament.held_because = f"It could not start at its set time. {refusal.detail}"
    save_change(tournament)


def _start(tournament: Tournament, lots: seeds.Seeds | None) -> None:
    count = entrants.not_withdrawn(tournament).count()
    fewest = min(2, tournament.table_size)
    if count < fewest:
        raise Conflict(f"Enter at least {fewest} first.", code="too_few_entrants")
    try:
        tournament.get_format().check_start(entrants=count, rounds=tournament.rounds)
    except CannotStart as error:
        raise Conflict(str(error), code=error.code) from None
    entrants.fit_field(tournament)
    if lots:
        lots.save()
        tournament.needs_recount = True
    clear_break(tournament)
    tournament.status = TournamentStatus.RUNNING
    tournament.next_round_at = timekeeper.now()


@transaction.atomic
def pause_tournament(caller: Caller, tournament_id: UUID) -> Tournament:
    tournament = _lock_under_way(tournament_id)
    if tournament.status == TournamentStatus.RUNNING:
        tournament.status = TournamentStatus.PAUSED
        if tournament.next_round_at:
            tournament.break_left = tournament.next_round_at - timekeeper.now()
            tournament.next_round_at = None
        pause_games(tournament.id)
        _save(caller, "pause", tournament)
    return tournament


@transaction.atomic
def resume_tournament(caller: Caller, tournament_id: UUID) -> Tournament:
    tournament = _lock_under_way(tournament_id)
    if tournament.status == TournamentStatus.PAUSED:
        tournament.status = TournamentStatus.RUNNING
        if tournament.break_left is not None:
            tournament.next_round_at = timekeeper.now() + tournament.break_left
            tournament.break_left = None
        resume_games(tournament.id)
        _save(caller, "resume", tournament)
    return tournament


@transaction.atomic
def finish_tournament(caller: Caller, tournament_id: UUID) -> Tournament:
    tournament = lock_tournament(tournament_id)
    if tournament.status != TournamentStatus.FINISHED and not tournament.finishing:
        _refuse_unless_under_way(tournament)
        drop_later_rounds(tournament)
        _save(caller, "finish", tournament)
    return tournament


@transaction.atomic
def cancel_tournament(caller: Caller, tournament_id: UUID) -> Tournament:
    tournament = lock_tournament(tournament_id)
    if tournament.status != TournamentStatus.CANCELLED:
        refuse_if_over(tournament)
        end_tournament(tournament, TournamentStatus.CANCELLED)
        tournament.needs_recount = True
        tournament.finishing = False
        SeatingBatch.objects.filter(round__tournament=tournament).delete()
        # One statement stops them all. Voiding is slower, so a job does all but the first few.
        pause_games(tournament.id)
        void_some_games(tournament)
        _save(caller, "cancel", tournament)
    return tournament


def void_some_games(tournament: Tournament) -> None:
    """Void the next few games of a cancelled tournament. Hold its lock."""
    games = Game.objects.filter(tournament_id=tournament.id, status__in=IN_PROGRESS)
    for game_id in games.order_by("id").values_list("id", flat=True)[:VOIDS_PER_LOCK]:
        make_void(game_id, reason=CANCELLED)


def _lock_under_way(tournament_id: UUID) -> Tournament:
    tournament = lock_tournament(tournament_id)
    _refuse_unless_under_way(tournament)
    return tournament


def _refuse_unless_under_way(tournament: Tournament) -> None:
    refuse_if_over(tournament)
    if tournament.status == TournamentStatus.DRAFT:
        raise Conflict("This tournament has not started.", code="not_started")


def _save(caller: Caller, action: str, tournament: Tournament) -> None:
    save_change(tournament)
    audit.record(caller, f"tournament.{action}", tournament.id)
    wake(tournament.id)
