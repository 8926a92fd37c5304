"""Every fact that the dice can ask, and how well a child knows one."""

from itertools import combinations_with_replacement
from typing import Literal, NamedTuple

from games.rules.sums import Fact

Status = Literal["fluent", "accurate", "learning"]

FACES = range(2, 14)
RED_FACES = range(6, 14)
BLACK_TOTALS = range(6, 19)
RECENT = 3
"""So many of a child's last answers to a fact decide its status."""
ENOUGH = 2

_ALL = [
    *(Fact("+", terms) for terms in combinations_with_replacement(FACES, 2)),
    *(Fact("-", (black, red)) for black in BLACK_TOTALS for red in RED_FACES if black >= red),
]
FACTS = {str(fact): fact for fact in _ALL}
"""By stored name, in the order that reports list them."""


class Recent(NamedTuple):
    """A child's last few answers to one fact, counted."""

    answered: int
    right: int
    right_in_time: int

    @property
    def status(self) -> Status:
        if self.right_in_time >= ENOUGH:
            return "fluent"
        return "accurate" if self.right >= ENOUGH else "learning"

    @property
    def is_going_wrong(self) -> bool:
        """A fact is also `learning` when it has only been met once, and was right."""
        return self.right < min(ENOUGH, self.answered)
