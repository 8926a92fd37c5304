"""The two simple bots: rules of thumb that a child could follow."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from games.rules import Action, ClimbUp, State, Turn, judge_roll, legal_actions
from games.rules.rummyup import richest_option


class Choice(NamedTuple):
    action: Action
    dice: tuple[int, ...] = ()


@dataclass(frozen=True)
class Policy:
    climbup_bank_at: int
    """ClimbUp: bank once the turn holds this many points."""
    rummy_fewest_dice: int
    """Rummy Up: roll on, or take over, while at least this many dice are left to throw."""
    climbup_nerve: int = 1
    """ClimbUp: bank sooner, at this many times the break-even points, where that is lower.

    Under harsh settings a fixed number is so rarely reached that the game would never end.
    """

    def choose(self, state: State) -> Choice:
        turn = state.turn
        if turn is None:
            raise ValueError("The game is over.")
        legal = legal_actions(state)
        if "keep" in legal:
            return Choice("keep", richest_option(turn))
        if turn.offer and len(state.rules.dice) - len(turn.offer.kept) >= self.rummy_fewest_dice:
            return Choice("take_over")
        return Choice("bank" if "bank" in legal and self._has_enough(state, turn) else "roll")

    def _has_enough(self, state: State, turn: Turn) -> bool:
        target = state.rules.target
        if target is not None:
            best = max(seat.score for seat in state.seats if not seat.resigned)
            if state.seats[turn.seat].score + turn.points >= max(target, best + 1):
                return True
            if best >= target:
                # This is the last round, and banking a losing score gains nothing.
                return False
        if isinstance(state.rules, ClimbUp):
            even = _break_even(state.rules, state.seats[turn.seat].score)
            return turn.points >= min(self.climbup_bank_at, self.climbup_nerve * even)
        return len(state.rules.dice) - len(turn.kept) < self.rummy_fewest_dice


def _break_even(rules: ClimbUp, score: int) -> float:
    """The turn's points at which one more roll loses as much, on average, as it gains."""
    # The score matters only by its side of the threshold, which keeps the cache small.
    threshold = rules.difference_from or 0
    return _gain_for_each_failure(rules, threshold if score >= threshold else 0)


@lru_cache(maxsize=256)
def _gain_for_each_failure(rules: ClimbUp, score: int) -> float:
    rolls = [
        judge_roll(rules, dict(enumerate(faces)), score)
        for faces in product(*(die.faces for die in rules.dice))
    ]
    failures = sum(outcome in ("bust", "wipe_out") for outcome, _ in rolls)
    return sum(gain for _, gain in rolls) / failures


POLICIES = {
    "steady": Policy(climbup_bank_at=20, rummy_fewest_dice=5),
    "bold": Policy(climbup_bank_at=45, rummy_fewest_dice=3, climbup_nerve=2),
}
