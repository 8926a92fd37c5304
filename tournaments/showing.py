"""Rounds and standings as the API shows them."""

from collections import defaultdict
from typing import Any

from games.models import IN_PROGRESS, Seat
from tournaments.models import Round, RoundStatus, Standing


def show_round(round: Round) -> dict[str, Any]:
    players = defaultdict(list)
    seats = Seat.objects.filter(game__in=round.tables.values("game")).order_by("number")
    for game, player in seats.values_list("game_id", "player_id"):
        players[game].append(player)
    tables = [
        {
            "game": game,
            "games": [game],
            "status": RoundStatus.PLAYING if status in IN_PROGRESS else RoundStatus.FINISHED,
            "players": players[game],
        }
        for game, status in round.tables.order_by("number").values_list("game_id", "game__status")
    ]
    return {"number": round.number, "status": round.status, "tables": tables, "byes": []}


def show_standing(row: Standing) -> dict[str, Any]:
    return {
        "rank": row.rank,
        "player": {"id": row.player_id, "name": row.player.name},
        "classroom": row.player.classroom_id,
        "points": int(row.points) if row.points.is_integer() else row.points,
        "score": row.score,
        "games": row.games,
        "wins": row.wins,
        "tiebreaks": row.tiebreaks,
    }
