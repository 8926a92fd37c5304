"""Freezing a tournament's games and their clocks. Call these holding the tournament's lock."""

from uuid import UUID

from django.db.models import DateTimeField, F, Value
from django.utils import timezone

from games.models import Game, GameStatus
from games.services.bulk_changes import change_games


def pause_games(tournament_id: UUID) -> None:
    change_games(
        Game.objects.filter(tournament_id=tournament_id, status=GameStatus.PLAYING),
        status=GameStatus.PAUSED,
        paused_at=timezone.now(),
    )


def resume_games(tournament_id: UUID) -> None:
    """Each turn goes on with the time that it had left. The sweep wakes the bots."""
    pause = Value(timezone.now(), DateTimeField()) - F("paused_at")
    change_games(
        Game.objects.filter(tournament_id=tournament_id, status=GameStatus.PAUSED),
        status=GameStatus.PLAYING,
        turn_started_at=F("turn_started_at") + pause,
        deadline=F("deadline") + pause,
        paused_at=None,
    )
