"""Starting a tournament's games: a round's, a replay, or one that an entrant asks for."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from games.models import IN_PROGRESS, Game
from games.models.seated_game import PLAYER_COLUMNS
from games.rules import parse_rules
from games.services.due_moves import time_out_to_the_end
from games.services.games import start_games
from games.services.pauses import pause_games
from games.services.voids import link_replay
from mathpro.core import timekeeper
from mathpro.core.errors import Conflict, Forbidden
from mathpro.schools.access import Caller
from mathpro.schools.models import Player
from mathpro.webhooks.models import EventType
from mathpro.webhooks.services.events import emit
from tournaments.formats.base import RoundToPair
from tournaments.formats.pairing.contenders import Draw
from tournaments.models import (
    Bye,
    Entrant,
    EntrantStatus,
    Round,
    SeatingBatch,
    Table,
    Tournament,
    TournamentStatus,
)
from tournaments.services.locks import (
    clear_break,
    lock_tournament,
    refuse_unless_under_way,
    save_change,
)
from tournaments.services.results import read_results

# Starting a tournament's games. Hold its lock.


def start_tables(
    tournament: Tournament,
    tables: Sequence[Sequence[Player]],
    *,
    seconds: int | None,
    awaits_pupils: bool = False,
) -> list[Game]:
    started = start_games(
        tables,
        school_id=tournament.school_id,
        owner_id=tournament.owner_id,
        tournament_id=tournament.id,
        rules=parse_rules(tournament.rules),
        coach=tournament.coach,
        sums=tournament.sums,
        scores_add_up=tournament.get_format().adds_up_scores,
        turn_seconds=tournament.turn_seconds,
        game_seconds=seconds,
        awaits_pupils=awaits_pupils,
    )
    if tournament.status == TournamentStatus.PAUSED:
        pause_games(tournament.id)
    return [each.game for each in started]


def replay_table(
    tournament: Tournament,
    table: Table,
    players: Sequence[Player],
    *,
    seconds: int | None,
    awaits_pupils: bool = True,
) -> UUID:
    """Give a table a new game, with fresh dice, to count in place of its last. Gives its id."""
    [game] = start_tables(tournament, [players], seconds=seconds, awaits_pupils=awaits_pupils)
    link_replay(table.game_id, game.id)
    table.game = game
    table.unsettle()
    return game.id


# How many tables, and how many byes, are seated in one transaction.
BATCH = 100


class NextRound:
    """The next round: paired without the lock, and saved under it if nothing has changed."""

    def __init__(self, tournament: Tournament) -> None:
        self.number = tournament.current_round + 1
        self.leavers = _leavers(tournament).count()
        results = read_results(tournament)
        self.field = results.field()
        format = results.format
        still_in = format.still_in(self.field, rounds_played=tournament.current_round)
        to_pair = RoundToPair(
            number=self.number,
            later_rounds=tournament.rounds - self.number,
            table_size=tournament.table_size,
            field=self.field,
            still_in=still_in,
            active=results.active() & still_in,
            seed=f"{tournament.draw_seed}:{self.number}",
        )
        # A fixed draw can go on by walkovers for as long as anyone is there to be given one.
        fewest = 1 if format.has_fixed_draw else min(2, tournament.table_size)
        self.could_go_on = sum(not self.field[each].withdrawn for each in still_in) >= fewest
        self.draw = format.pair(to_pair) if len(to_pair.active) >= fewest else None
        players = [str(entry.player_id) for entry in results.entries]
        self.batches = self._in_batches(self.draw, players) if self.draw else []

    def _in_batches(self, draw: Draw, players: list[str]) -> list[SeatingBatch]:
        tables = [
            [number, [players[each] for each in table], self._is_rematch(table)]
            for number, table in enumerate(draw.tables, start=1)
        ]
        byes = [[players[n], None if m is None else players[m]] for n, m in draw.byes]
        return [
            SeatingBatch(tables=tables[first : first + BATCH], byes=byes[first : first + BATCH])
            for first in range(0, max(len(tables), len(byes), 1), BATCH)
        ]

    def save(self, tournament: Tournament) -> None:
        # One who was entered just as they left did not change the revision. The round stays due.
        if _leavers(tournament).count() != self.leavers:
            return
        clear_break(tournament)
        if self.draw is not None:
            self._seat(tournament, self.draw)
        elif self.could_go_on:
            tournament.held_because = "too_few_here"
        else:
            drop_later_rounds(tournament)
        save_change(tournament)

    def _seat(self, tournament: Tournament, draw: Draw) -> None:
        first, *later = self.batches
        tournament.current_round = self.number
        tournament.counted_playing, tournament.recount_after = len(draw.tables), None
        tournament.needs_recount = bool(draw.byes) or not draw.tables
        round = Round.objects.create(tournament=tournament, number=self.number)
        for batch in self.batches:
            batch.round = round
        _seat_batch(tournament, first)
        SeatingBatch.objects.bulk_create(later)
        emit(
            EventType.ROUND_STARTED,
            tournament.school_id,
            tournament=tournament.id,
            round=self.number,
        )

    def _is_rematch(self, table: list[int]) -> bool:
        return len(table) == 2 and table[1] in self.field[table[0]].met


def batches_to_seat(tournament: Tournament) -> QuerySet[SeatingBatch]:
    return SeatingBatch.objects.filter(round__tournament=tournament).order_by("id")


def seat_next_batch(tournament: Tournament) -> None:
    """Hold the tournament's lock."""
    left = batches_to_seat(tournament)
    for batch in left[:1]:
        _seat_batch(tournament, batch)
        batch.delete()
        # A crowd's next recount waits from now. Until the last batch, the sweep must find it due.
        tournament.recount_after = None if left.exists() else timekeeper.now()
        save_change(tournament, announce=False)


def _seat_batch(tournament: Tournament, batch: SeatingBatch) -> None:
    ids = [UUID(id) for _, seated, _ in batch.tables for id in seated]
    players = Player.objects.only(*PLAYER_COLUMNS).in_bulk(ids)
    tables = [[players[UUID(id)] for id in seated] for _, seated, _ in batch.tables]
    games = start_tables(tournament, tables, seconds=tournament.round_seconds)
    Table.objects.bulk_create(
        Table(round_id=batch.round_id, number=number, game=game, rematch=rematch)
        for (number, _, rematch), game in zip(batch.tables, games, strict=True)
    )
    Bye.objects.bulk_create(
        Bye(round_id=batch.round_id, player_id=player, opponent_id=opponent)
        for player, opponent in batch.byes
    )


def drop_later_rounds(tournament: Tournament) -> None:
    """Seat no further round. The recount that finds no game in progress then finishes it."""
    if not tournament.get_format().is_self_paced:
        tournament.rounds = max(1, tournament.current_round)
    tournament.finishing = tournament.needs_recount = True
    clear_break(tournament)


def _leavers(tournament: Tournament) -> QuerySet[Player]:
    return Player.objects.filter(entries__tournament=tournament, left_at__isnull=False)


# The games of a self-paced tournament, which its entrants ask for one at a time.
# An entrant's nth game is in round n, at the table with their seed's number. So the database itself
# allows only one of each.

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
