"""Storing the standings. Hold the tournament's lock."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from mathpro.core import sql
from tournaments.formats.scoring import SCHEMES, Row
from tournaments.models import Standing, Tournament

ROWS_PER_STATEMENT = 500
_COLUMNS = (
    *("tournament_id", "player_id", "position", "rank", "points", "score", "games", "wins"),
    *("byes", "tiebreaks"),
)


def plain_number(value: float) -> float:
    """3 rather than 3.0."""
    return int(value) if value == int(value) else value


def store_standings(tournament: Tournament, players: Sequence[UUID], ranked: Sequence[Row]) -> None:
    """Replace every row. `players` are in the order of the rows' entrant numbers."""
    tournament.standings.all().delete()
    _insert(tournament, players, ranked, first_position=0)


def add_to_standings(tournament: Tournament, players: Sequence[UUID]) -> None:
    """Show new entrants at once, at the foot with nothing. The next recount ranks them."""
    last = tournament.standings.order_by("position").last()
    first_position = last.position + 1 if last else 0
    rank = first_position + 1 if tournament.current_round else 1
    zeros = (0,) * len(SCHEMES[tournament.format].tiebreaks)
    rows = [Row(number, rank, tiebreaks=zeros) for number in range(len(players))]
    _insert(tournament, players, rows, first_position=first_position)


def blank_standings(tournament: Tournament) -> None:
    """For a draft whose format or seeds have changed."""
    tournament.standings.all().delete()
    players = tournament.entrants.order_by("seed", "id").values_list("player_id", flat=True)
    add_to_standings(tournament, list(players))


def _insert(
    tournament: Tournament, players: Sequence[UUID], rows: Sequence[Row], *, first_position: int
) -> None:
    # By hand, because `bulk_create` would hold SQLite's write lock several times as long.
    names = SCHEMES[tournament.format].tiebreaks
    columns = ", ".join(f'"{column}"' for column in _COLUMNS)
    slots = f"({', '.join(['%s'] * len(_COLUMNS))})"
    for start in range(0, len(rows), ROWS_PER_STATEMENT):
        batch = rows[start : start + ROWS_PER_STATEMENT]
        values: list[Any] = []
        for position, row in enumerate(batch, start=first_position + start):
            tiebreaks = [
                {"name": name, "value": plain_number(value)}
                for name, value in zip(names, row.tiebreaks, strict=True)
            ]
            values += (tournament.id, players[row.entrant], position, row.rank, float(row.points))
            values += (row.score, row.games, row.wins, row.byes, tiebreaks)
        sql.run(
            f"INSERT INTO {Standing._meta.db_table} ({columns}) "
            f"VALUES {', '.join([slots] * len(batch))} RETURNING id",
            values,
        )
