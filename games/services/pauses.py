"""Freezing a tournament's games and their clocks. Call these holding the tournament's lock."""

from uuid import UUID

from django.db.models import DateTimeField, F, Value
from django.db.models.functions import Greatest

from games.models import Game, GameStatus
from games.services.bulk_changes import change_games
from games.services.outages import clocks_stand_at
from mathpro.core import timekeeper


def pause_games(tournament_id: UUID) -> None:
    """A pause during an outage counts from the outage's start, so that its time is not lost."""
    stopped_at = Value(clocks_stand_at(timekeeper.now()), DateTimeField())
    change_games(
        Game.objects.filter(tournament_id=tournament_id, status=GameStatus.PLAYING),
        status=GameStatus.PAUSED,
        paused_at=Greatest("turn_started_at", stopped_at),
    )


def resume_games(tournament_id: UUID) -> None:
    """Each turn goes on with the time that it had left. The sweep wakes the bots."""
    pause = Value(timekeeper.now(), DateTimeField()) - F("paused_at")
    change_games(
        Game.objects.filter(tournament_id=tournament_id, status=GameStatus.PAUSED),
        status=GameStatus.PLAYING,
        turn_started_at=F("turn_started_at") + pause,
        deadline=F("deadline") + pause,
        paused_at=None,
    )
