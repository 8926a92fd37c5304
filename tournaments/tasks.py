from typing import Any
from uuid import UUID

from django.dispatch import receiver

from games.models import Game
from games.signals import game_ended
from mathpro.core.jobs import enqueue, job
from tournaments.services import advancing


@job(queue="tournaments")
def advance_tournament(tournament_id: str) -> None:
    advancing.advance_tournament(UUID(tournament_id))


@job(queue="tournaments", every=0.5)
def sweep_tournaments() -> None:
    advancing.sweep_tournaments()


@receiver(game_ended)
def _look_again(game: Game, **kwargs: Any) -> None:
    if game.tournament_id:
        enqueue(advance_tournament.name, str(game.tournament_id))
