from typing import Any
from uuid import UUID

from django.db import transaction
from django.dispatch import receiver

from games.hooks import game_ended
from games.models import Game, store
from mathpro.core.jobs import enqueue, job
from tournaments.services import steps


@job(queue="tournaments")
def advance_tournament(tournament_id: str) -> None:
    steps.advance_tournament(UUID(tournament_id))


@job(queue="tournaments", every=0.5)
def sweep_tournaments() -> None:
    steps.sweep_tournaments()


@receiver(game_ended)
def _look_again(game: Game, **kwargs: Any) -> None:
    """Only a round's last game is worth a message: the sweep sees to the standings before that.

    Asked after the commit, so of two last games that end together, at least one finds none left.
    """
    tournament_id = game.tournament_id
    if tournament_id is None:
        return

    def hint_if_last() -> None:
        if not store.any_in_progress(tournament_id):
            enqueue(advance_tournament.name, str(tournament_id))

    transaction.on_commit(hint_if_last, robust=True)
