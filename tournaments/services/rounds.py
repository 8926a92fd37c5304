"""Opening the next round."""

from uuid import UUID

from django.db.models import QuerySet

from games.models.seated_game import PLAYER_COLUMNS
from mathpro.schools.models import Player
from tournaments.formats.base import RoundToPair
from tournaments.formats.pairing.contenders import Draw
from tournaments.models import Bye, Round, SeatingBatch, Table, Tournament
from tournaments.services.locks import clear_break, save_change
from tournaments.services.results import read_results
from tournaments.services.tables import start_tables

# How many tables, and how many byes, are seated in one transaction.
BATCH = 100
TOO_FEW_ACTIVE = (
    "Round {number} is waiting because too few entrants are here. It will start once enough are "
    "marked active. To end the tournament instead, finish it."
)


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
            tournament.held_because = TOO_FEW_ACTIVE.format(number=self.number)
        else:
            drop_later_rounds(tournament)
        save_change(tournament)

    def _seat(self, tournament: Tournament, draw: Draw) -> None:
        first, *later = self.batches
        tournament.current_round = self.number
        tournament.counted_playing, tournament.recount_after = len(draw.tables), None
        tournament.needs_recount = bool(later or draw.byes) or not draw.tables
        round = Round.objects.create(tournament=tournament, number=self.number)
        for batch in self.batches:
            batch.round = round
        _seat_batch(tournament, first)
        SeatingBatch.objects.bulk_create(later)

    def _is_rematch(self, table: list[int]) -> bool:
        return len(table) == 2 and table[1] in self.field[table[0]].met


def batches_to_seat(tournament: Tournament) -> QuerySet[SeatingBatch]:
    return SeatingBatch.objects.filter(round__tournament=tournament).order_by("id")


def seat_next_batch(tournament: Tournament) -> None:
    """Hold the tournament's lock."""
    for batch in batches_to_seat(tournament)[:1]:
        _seat_batch(tournament, batch)
        batch.delete()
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
