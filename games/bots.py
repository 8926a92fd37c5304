"""What each kind of bot plays. A bot sees the position, and never the secret."""

from games.policies import POLICIES, Choice
from games.rules import State


def choose(bot: str, state: State) -> Choice | None:
    """The bot's move, or None if it cannot decide yet; the sweep will ask again."""
    return POLICIES[bot].choose(state)
