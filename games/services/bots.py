"""What each kind of bot plays. A bot sees the position, and never the secret."""

from games.learning.services.solves import find_solver
from games.rules import Play, State
from games.rules.bots import SIMPLE_BOTS, simple_move


def choose(bot: str, state: State) -> Play | None:
    """The bot's move, or None if it cannot decide yet; the sweep will ask again."""
    if bot in SIMPLE_BOTS:
        return simple_move(bot, state)
    solver = find_solver(state)
    if solver is None:
        return None
    best = solver.turn(state).ranked(state)[0]
    return Play(best.action, dice=best.dice)
