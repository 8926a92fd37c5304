"""The games of a self-paced tournament, which its entrants ask for one at a time.

An entrant's nth game is in round n, at the table with their seed's number. So the database itself
allows only one of each.
"""

from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef

from games.models import IN_PROGRESS, Game
from games.services.due_moves import time_out_to_the_end
from mathpro.core import timekeeper
from mathpro.core.errors import Conflict, Forbidden
from mathpro.schools.access import Caller
from tournaments.models import Entrant, EntrantStatus, Round, Table, Tournament, TournamentStatus
from tournaments.services.locks import lock_tournament, refuse_unless_under_way
from tournaments.services.tables import start_tables

BOTS_PER_LOCK = 20
TIMEOUTS_PER_LOCK = 100


class NextGame(NamedTuple):
    id: UUID
    is_new: bool


@transaction.atomic
def next_game(caller: Caller, tournament_id: UUID) -> NextGame:
    """For one of its entrants. Taps at once queue for the lock, and find the first one's game."""
    if not caller.is_player:
        raise Forbidden("Each pupil starts their own games.")
    tournament = lock_tournament(tournament_id)
    if not tournament.get_format().is_self_paced:
        raise Conflict("Your game opens by itself when the round starts.", code="not_open")
    entrant = tournament.entrants.filter(player_id=caller.id).first()
    tables = Table.objects.filter(
        round__tournament=tournament, number=entrant.seed if entrant else 0
    )
    if playing := tables.filter(game__status__in=IN_PROGRESS).order_by("id").first():
        return NextGame(playing.game_id, is_new=False)
    if tournament.current_round and tables.count() >= tournament.rounds:
        raise Conflict(
            "You have played all your games. Well done!",
            code="no_games_left",
            params={"games": tournament.rounds},
        )
    refuse_unless_under_way(tournament)
    if tournament.status == TournamentStatus.PAUSED:
        raise Conflict("It is paused. Wait for your teacher.", code="tournament_paused")
    if tournament.finishing or tournament.has_run_out(timekeeper.now()):
        raise Conflict("This tournament has closed.", code="tournament_over")
    if entrant is None or entrant.status != EntrantStatus.ACTIVE:
        raise Conflict("You are not marked as playing. Ask your teacher.", code="not_active")
    game = start_next_game(tournament, entrant)
    # Not `save_change`: with a class starting at once, every recount would be thrown away.
    tournament.save(update_fields=["current_round", "counted_playing"])
    return NextGame(game.id, is_new=True)


def start_next_game(tournament: Tournament, entrant: Entrant) -> Game:
    """Hold the tournament's lock, and save it afterwards."""
    number = Table.objects.filter(round__tournament=tournament, number=entrant.seed).count() + 1
    round, _ = Round.objects.get_or_create(tournament=tournament, number=number)
    [game] = start_tables(tournament, [[entrant.player]], seconds=tournament.round_seconds)
    Table.objects.create(round=round, number=entrant.seed, game=game)
    tournament.current_round = max(tournament.current_round, number)
    tournament.counted_playing += 1
    return game


def bots_due_a_game(tournament: Tournament) -> list[Entrant]:
    """Bots cannot ask, so each recount starts some of their games. Their endings bring the next."""
    if tournament.status != TournamentStatus.RUNNING:
        return []
    tables = Table.objects.filter(round__tournament=tournament, number=OuterRef("seed"))
    bots = tournament.entrants.filter(
        ~Exists(tables.filter(game__status__in=IN_PROGRESS)),
        ~Exists(tables.filter(round__number=tournament.rounds)),
        player__bot__isnull=False,
        player__left_at=None,
        status=EntrantStatus.ACTIVE,
    )
    return list(bots.select_related("player").order_by("seed")[:BOTS_PER_LOCK])


def time_out_some_games(tournament: Tournament) -> None:
    """Play out the next few games that were in progress at the close. Hold its lock."""
    games = Game.objects.filter(tournament_id=tournament.id, status__in=IN_PROGRESS).order_by("id")
    for game_id in games.values_list("id", flat=True)[
        : TIMEOUTS_PER_LOCK // tournament.rules["turns"]
    ]:
        time_out_to_the_end(game_id)
