from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from games.coach.base import coach_of
from games.hooks import game_ended, games_started
from games.learning.services import reviews, solves
from games.models import Game, GameStatus
from games.rules import Rules, parse_rules
from mathpro.core.jobs import enqueue, job


@job(queue="coach")
def start_solve(game_id: str) -> None:
    """If this message is lost, whoever first needs the table asks for it."""
    for game in Game.objects.filter(id=game_id):
        if rules := _slow_rules(game):
            solves.request_solve(rules, awaited=False)


@job(queue="coach")
def keep_solving() -> None:
    if solves.solve_for_a_moment():
        enqueue(keep_solving.name)


@job(queue="coach", every=0.5)
def sweep_coaching() -> None:
    solves.solve_for_a_moment()
    reviews.sweep_reviews()


@receiver(games_started)
def _solve_ahead(games: Sequence[Game], **kwargs: Any) -> None:
    # Only a race's table depends on its seats, and races are started one at a time.
    if _slow_rules(games[0]):
        enqueue(start_solve.name, str(games[0].id))


@receiver(game_ended)
def _queue_review(game: Game, **kwargs: Any) -> None:
    """The row is the queue, and the sweep sets the pace. Other games are reviewed on request."""
    if game.tournament_id and game.status == GameStatus.FINISHED:
        reviews.queue_review(game.id)


def _slow_rules(game: Game) -> Rules | None:
    return coach_of(parse_rules(game.rules)).slow_rules(len(game.state["seats"]))
