from typing import Any
from uuid import UUID

from django.db import transaction
from django.dispatch import receiver

from games.models import IN_PROGRESS, Game
from games.signals import game_ended
from mathpro.core import sql
from mathpro.core.jobs import enqueue, job
from tournaments.services import advancing

_ANY_PLAYING = "SELECT 1 FROM games_game WHERE tournament_id = %s AND status IN (%s, %s) LIMIT 1"


@job(queue="tournaments")
def advance_tournament(tournament_id: str) -> None:
    advancing.advance_tournament(UUID(tournament_id))


@job(queue="tournaments", every=0.5)
def sweep_tournaments() -> None:
    advancing.sweep_tournaments()


@receiver(game_ended)
def _look_again(game: Game, **kwargs: Any) -> None:
    """Only a round's last game is worth a message: the sweep sees to the standings before that.

    Asked after the commit, so of two last games that end together, at least one finds none left.
    """

    def hint_if_last() -> None:
        if not sql.run(_ANY_PLAYING, [game.tournament_id, *IN_PROGRESS]):
            enqueue(advance_tournament.name, str(game.tournament_id))

    if game.tournament_id:
        transaction.on_commit(hint_if_last, robust=True)
