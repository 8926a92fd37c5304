"""Taking a tournament its next step, whatever that is. It works from the rows alone."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games.models import IN_PROGRESS, Game
from games.rules import parse_rules
from games.services.starting import start_games
from mathpro.core.sweeping import Sweeper
from tournaments.models import (
    EntrantStatus,
    Round,
    RoundStatus,
    Table,
    Tournament,
    TournamentStatus,
)
from tournaments.pairing.tables import seat_tables
from tournaments.services.locking import lock_tournament
from tournaments.services.standings import store_standings

_sweeper = Sweeper()


def sweep_tournaments() -> None:
    running = Tournament.objects.filter(status=TournamentStatus.RUNNING).order_by("?")
    _sweeper.sweep(running.values_list("id", flat=True), advance_tournament, seconds=5)


def advance_tournament(tournament_id: UUID) -> None:
    """Safe to run at any time, and twice at once."""
    # Most hints come mid-round, and need no lock to be dismissed.
    if _has_games_in_progress(tournament_id):
        return
    with transaction.atomic():
        tournament = lock_tournament(tournament_id)
        if tournament.status != TournamentStatus.RUNNING or _has_games_in_progress(tournament_id):
            return
        if tournament.next_round_at is None:
            _close_round(tournament)
        if tournament.next_round_at and tournament.next_round_at <= timezone.now():
            _open_round(tournament)


def _has_games_in_progress(tournament_id: UUID) -> bool:
    return Game.objects.filter(tournament_id=tournament_id, status__in=IN_PROGRESS).exists()


def _close_round(tournament: Tournament) -> None:
    tournament.played_rounds.update(status=RoundStatus.FINISHED)
    store_standings(tournament)
    if tournament.current_round >= tournament.rounds:
        tournament.status = TournamentStatus.FINISHED
    else:
        tournament.next_round_at = timezone.now() + timedelta(seconds=tournament.break_seconds)
    tournament.save()


def _open_round(tournament: Tournament) -> None:
    tournament.current_round += 1
    tournament.next_round_at = None
    tournament.save()
    round = Round.objects.create(tournament=tournament, number=tournament.current_round)
    active = tournament.entrants.filter(status=EntrantStatus.ACTIVE).select_related("player")
    tables = seat_tables(
        [entrant.player for entrant in active.order_by("id")],
        size=tournament.table_size,
        seed=f"{tournament.draw_seed}:{round.number}",
    )
    started = start_games(
        tables,
        school_id=tournament.school_id,
        owner_id=tournament.owner_id,
        tournament_id=tournament.id,
        rules=parse_rules(tournament.rules),
        coach=tournament.coach,
        turn_seconds=tournament.turn_seconds,
    )
    Table.objects.bulk_create(
        [Table(round=round, number=n, game=each.game) for n, each in enumerate(started, start=1)],
        batch_size=1000,
    )
