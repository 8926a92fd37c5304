"""Ranking entrants by what their decisions cost."""

from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

MIN_DECISIONS = 10
# Sums taken in a different order differ in their last digits, which must not break a tie.
DIGITS_COMPARED = 9


class Tally(NamedTuple):
    """An entrant's reviewed games, added up."""

    player: UUID
    games: int = 0
    decisions: int = 0
    cost: float = 0.0
    penalty: float = 0.0
    luck: float = 0.0

    @property
    def cost_per_decision(self) -> float | None:
        """Timeouts and resignations add to the cost, and never to the decisions."""
        return (self.cost + self.penalty) / self.decisions if self.decisions else None


def rank_by_skill(tallies: Iterable[Tally]) -> list[tuple[int | None, Tally]]:
    """Least cost for each decision first, and equal costs share a rank.

    Entrants with too few decisions come last, with no rank.
    """
    ranked: list[tuple[int | None, Tally]] = []
    first_places: dict[float, int] = {}
    for place, tally in enumerate(sorted(tallies, key=_order), start=1):
        too_few, cost, *_ = _order(tally)
        ranked.append((None if too_few else first_places.setdefault(cost, place), tally))
    return ranked


def _order(tally: Tally) -> tuple[bool, float, int, UUID]:
    too_few = tally.decisions < MIN_DECISIONS
    cost = 0.0 if too_few else round(tally.cost_per_decision or 0.0, DIGITS_COMPARED)
    return too_few, cost, -tally.decisions, tally.player
