"""The two simple bots: rules of thumb that a child could follow."""

from dataclasses import dataclass
from typing import NamedTuple

from games.rules import Action, ClimbUp, State, Turn, legal_actions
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
            return turn.points >= self.climbup_bank_at
        return len(state.rules.dice) - len(turn.kept) < self.rummy_fewest_dice


POLICIES = {
    "steady": Policy(climbup_bank_at=20, rummy_fewest_dice=5),
    "bold": Policy(climbup_bank_at=45, rummy_fewest_dice=3),
}
