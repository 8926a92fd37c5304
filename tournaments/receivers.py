"""What this app does for the hooks of the apps below it."""

from typing import Any

from django.db import transaction
from django.dispatch import receiver

from games.hooks import game_ended
from games.models import Game
from tournaments.services import steps


@receiver(game_ended)
def advance_after_last_game(game: Game, **kwargs: Any) -> None:
    if tournament_id := game.tournament_id:
        transaction.on_commit(lambda: steps.advance_if_round_is_over(tournament_id), robust=True)
