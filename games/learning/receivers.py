"""What this app does for the hooks of `games`."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from games.hooks import SolvingBot, game_ended, games_started, solving_bots
from games.learning.services import reviews, solves
from games.models import Game, GameStatus
from games.rules import Play, State
from mathpro.schools.models import Bot


@receiver(games_started)
def solve_ahead(games: Sequence[Game], **kwargs: Any) -> None:
    # The first stands for all: only a race's table depends on its seats, and races start singly.
    solves.solve_ahead(games[0])


@receiver(game_ended)
def queue_review(game: Game, **kwargs: Any) -> None:
    """The skill standings need every tournament game reviewed. Other games wait to be asked."""
    if game.tournament_id and game.status == GameStatus.FINISHED:
        reviews.queue_review(game.id)


@solving_bots.supply
class PerfectBot(SolvingBot):
    """Always takes the coach's best advice."""

    kind = Bot.PERFECT

    def choose(self, game: Game, state: State) -> Play | None:
        solver = solves.find_solver_for_play(game, state)
        if solver is None:
            return None
        best = solver.turn(state).ranked(state)[0]
        return Play(best.action, dice=best.dice)
