"""What each kind of bot plays. A bot sees the position, and never the secret."""

from games.hooks import solving_bots
from games.models import Game
from games.rules import Play, State
from games.rules.bots import SIMPLE_BOTS, simple_move


def choose(bot: str, game: Game, state: State) -> Play | None:
    """The bot's move, or None if it cannot decide yet; the sweep will ask again."""
    if bot in SIMPLE_BOTS:
        return simple_move(bot, state)
    [solving] = (each for each in solving_bots if each.kind == bot)
    return solving.choose(game, state)
