"""Storing the standings."""

from games.models import GameStatus, Seat
from tournaments.models import Standing, Tournament
from tournaments.scoring.points import Result, rank_by_points


def store_standings(tournament: Tournament) -> None:
    """Count every finished game afresh. Hold the tournament's lock."""
    players = tournament.entrants.order_by("id").values_list("player_id", flat=True)
    seats = Seat.objects.filter(game__tournament_id=tournament.id, game__status=GameStatus.FINISHED)
    results = map(Result._make, seats.values_list(*Result._fields))
    tournament.standings.all().delete()
    Standing.objects.bulk_create(
        [
            Standing(
                tournament=tournament,
                player_id=row.player,
                position=position,
                rank=row.rank,
                points=row.score,
                score=row.score,
                games=row.games,
                wins=row.wins,
                tiebreaks=[
                    {"name": "wins", "value": row.wins},
                    {"name": "best_game", "value": row.best_game},
                ],
            )
            for position, row in enumerate(rank_by_points(list(players), results))
        ],
        batch_size=1000,
    )
