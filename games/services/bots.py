"""What each kind of bot plays. A bot sees the position, and never the secret."""

from games.learning.services.solves import find_solver
from games.rules import State
from games.rules.bots import POLICIES, Choice
from mathpro.schools.models import Bot


def choose(bot: str, state: State) -> Choice | None:
    """The bot's move, or None if it cannot decide yet; the sweep will ask again."""
    if bot != Bot.PERFECT:
        return POLICIES[bot].choose(state)
    solver = find_solver(state)
    if solver is None:
        return None
    best = solver.turn(state).ranked(state)[0]
    return Choice(best.action, best.dice)
