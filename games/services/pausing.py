"""Freezing a tournament's games and their clocks. Call these holding the tournament's lock."""

from uuid import UUID

from django.db.models import DateTimeField, F, Value
from django.utils import timezone

from games.models import Game, GameStatus


def pause_games(tournament_id: UUID) -> None:
    Game.objects.filter(tournament_id=tournament_id, status=GameStatus.PLAYING).update(
        status=GameStatus.PAUSED, paused_at=timezone.now(), revision=F("revision") + 1
    )


def resume_games(tournament_id: UUID) -> None:
    """Each turn goes on with the time that it had left. The sweep wakes the bots."""
    pause = Value(timezone.now(), DateTimeField()) - F("paused_at")
    Game.objects.filter(tournament_id=tournament_id, status=GameStatus.PAUSED).update(
        status=GameStatus.PLAYING,
        turn_started_at=F("turn_started_at") + pause,
        deadline=F("deadline") + pause,
        paused_at=None,
        revision=F("revision") + 1,
    )
