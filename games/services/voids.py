"""Ending a game so that it does not count. Its moves and rolls stay on record."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games.models import Game, GameStatus
from games.models.seated_game import SeatedGame, seat_games
from games.services.deadlines import set_due
from games.services.pending_moves import record_ending
from games.streams.events import announce_states


@transaction.atomic
def void_game(game_id: UUID, *, reason: str) -> SeatedGame:
    """Takes the game's lock, so take its tournament's first. A void game stays as it is."""
    game = Game.objects.select_for_update(no_key=True).get(id=game_id)
    [seated] = seat_games([game])
    if game.status != GameStatus.VOID:
        game.status = GameStatus.VOID
        game.void_reason = reason
        game.ended_at = game.ended_at or timezone.now()
        game.paused_at = None
        game.revision += 1
        set_due(seated)
        game.save()
        record_ending(seated)
        announce_states(lambda: [seated])
    return seated
