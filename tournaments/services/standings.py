"""Storing the standings. Hold the tournament's lock."""

from collections.abc import Sequence
from uuid import UUID

from mathpro.core import sql
from tournaments.formats.scoring import Row, plain_number
from tournaments.models import Standing, Tournament
from tournaments.serializers.standings import TiebreakShape


def replace_standings(tournament: Tournament, rows: sql.Insert) -> None:
    tournament.standings.all().delete()
    rows.run()


def add_to_standings(tournament: Tournament, players: Sequence[UUID]) -> None:
    """Show new entrants at once, at the foot with nothing. The next recount ranks them."""
    last = tournament.standings.order_by("position").last()
    first_position = last.position + 1 if last else 0
    rank = first_position + 1 if tournament.current_round else 1
    zeros = (0,) * len(tournament.get_format().tiebreaks)
    rows = [Row(number, rank, tiebreaks=zeros) for number in range(len(players))]
    standing_rows(tournament, players, rows, first_position=first_position).run()


def blank_standings(tournament: Tournament) -> None:
    """Start the standings afresh, for a draft whose format or seeds have changed."""
    tournament.standings.all().delete()
    players = tournament.entrants.order_by("seed", "id").values_list("player_id", flat=True)
    add_to_standings(tournament, list(players))


def standing_rows(
    tournament: Tournament, players: Sequence[UUID], rows: Sequence[Row], *, first_position: int = 0
) -> sql.Insert:
    """Ranked rows, ready to store. `players` are in the order of the rows' entrant numbers."""
    names = tournament.get_format().tiebreaks
    stored = [
        {
            "tournament_id": tournament.id,
            "player_id": players[row.entrant],
            "position": position,
            "rank": row.rank,
            "points": float(row.points),
            "score": row.score,
            "games": row.games,
            "wins": row.wins,
            "byes": row.byes,
            "tiebreaks": [
                TiebreakShape(name=name, value=plain_number(value))
                for name, value in zip(names, row.tiebreaks, strict=True)
            ],
        }
        for position, row in enumerate(rows, start=first_position)
    ]
    return sql.Insert(Standing, stored)
