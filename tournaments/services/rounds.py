"""Opening the next round."""

from django.db.models import QuerySet

from mathpro.schools.models import Player
from tournaments.formats.base import RoundToPair
from tournaments.formats.pairing.contenders import Draw
from tournaments.models import Bye, Round, Table, Tournament
from tournaments.services.locks import clear_break, save_change
from tournaments.services.results import read_results
from tournaments.services.tables import start_tables

TOO_FEW_ACTIVE = (
    "Round {number} is waiting because too few entrants are here. It will start once enough are "
    "marked active. To end the tournament instead, finish it."
)


class NextRound:
    """The next round: paired without the lock, and saved under it if nothing has changed."""

    def __init__(self, tournament: Tournament) -> None:
        self.number = tournament.current_round + 1
        self.erased = _erased(tournament).count()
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
        entered = Player.objects.filter(entries__tournament=tournament)
        players = {each.id: each for each in entered.only("first_name", "last_name", "bot")}
        self.players = [players[entry.player_id] for entry in results.entries]

    def save(self, tournament: Tournament) -> None:
        # Erasing a pupil does not change the tournament's revision. The round stays due.
        if _erased(tournament).count() != self.erased:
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
        players = self.players
        tournament.current_round = self.number
        tournament.counted_playing = len(draw.tables)
        tournament.needs_recount = bool(draw.byes) or not draw.tables
        round = Round.objects.create(tournament=tournament, number=self.number)
        tables = [[players[each] for each in table] for table in draw.tables]
        games = start_tables(tournament, tables, seconds=tournament.round_seconds)
        Table.objects.bulk_create(
            [
                Table(round=round, number=number, game=game, rematch=self._is_rematch(table))
                for number, (game, table) in enumerate(zip(games, draw.tables, strict=True), 1)
            ],
            batch_size=1000,
        )
        Bye.objects.bulk_create(
            [
                Bye(round=round, player=players[n], opponent=None if m is None else players[m])
                for n, m in draw.byes
            ],
            batch_size=1000,
        )

    def _is_rematch(self, table: list[int]) -> bool:
        return len(table) == 2 and table[1] in self.field[table[0]].met


def drop_later_rounds(tournament: Tournament) -> None:
    """Seat no further round. The recount that finds no game in progress then finishes it."""
    tournament.rounds = max(1, tournament.current_round)
    tournament.finishing = tournament.needs_recount = True
    clear_break(tournament)


def _erased(tournament: Tournament) -> QuerySet[Player]:
    return Player.objects.filter(entries__tournament=tournament, erased_at__isnull=False)
