"""The two simple bots. Each game gives their rule of thumb; this adds how to finish a race."""

from typing import get_args

from games.rules.base import SimpleBot
from games.rules.state import Play, State, Turn, turn_of

SIMPLE_BOTS: tuple[SimpleBot, ...] = get_args(SimpleBot)


def simple_move(bot: SimpleBot, state: State) -> Play:
    """The bot's move for the seat to move."""
    rules, turn = state.rules, turn_of(state)
    may_bank = "bank" in rules.legal_actions(state, turn)
    ending = _race_ending(state, turn, rules.target) if rules.target and may_bank else None
    return ending or rules.bot_move(bot, state, turn)


def _race_ending(state: State, turn: Turn, target: int) -> Play | None:
    best = max(seat.score for seat in state.seats if not seat.resigned)
    if state.seats[turn.seat].score + turn.points >= max(target, best + 1):
        return Play("bank")
    # Once someone has reached the target this is the last round, and a losing score is no use.
    return Play("roll") if best >= target else None
