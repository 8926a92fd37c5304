"""The public board. Anyone with its key may read it, so it shows no pupil's name or id."""

from typing import Any

from django.utils import timezone

from games.models import IN_PROGRESS, Game
from tournaments.models import Tournament
from tournaments.serializers.standings import show_class_standings
from tournaments.services.standings import plain_number
from tournaments.showing.tournaments import notice

PLACES = 20


def show_board(tournament: Tournament) -> dict[str, Any]:
    """Three queries. Only `server_time` changes while nothing happens."""
    top = tournament.standings.order_by("position")[:PLACES]
    playing = Game.objects.filter(tournament_id=tournament.id, status__in=IN_PROGRESS)
    return {
        "name": tournament.name,
        "format": tournament.format,
        "status": tournament.status,
        "current_round": tournament.current_round,
        "rounds": tournament.rounds,
        "next_round_at": tournament.next_round_at,
        "notice": notice(tournament),
        "tables_playing": playing.count(),
        "standings": [
            {"rank": rank, "alias": alias, "points": plain_number(points)}
            for rank, alias, points in top.values_list("rank", "player__alias", "points")
        ],
        "class_standings": show_class_standings(tournament),
        "server_time": timezone.now(),
    }
