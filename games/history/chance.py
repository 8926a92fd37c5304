"""The arithmetic of "could that be chance?". It needs no framework."""

import math
from collections.abc import Sequence

from games.rules.pieces import SIDES

DEGREES_OF_FREEDOM = SIDES - 1


def chi_square(counts: Sequence[int]) -> float:
    """Pearson's statistic, against every face being as likely as any other."""
    expected = sum(counts) / len(counts)
    return sum((count - expected) ** 2 for count in counts) / expected


def chi_square_tail(statistic: float) -> float:
    """The chance that a fair eight-sided die gives a statistic at least this large.

    This is the closed form for seven degrees of freedom.
    """
    x = statistic
    series = math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * (1 + x / 3 + x * x / 15)
    return min(1.0, math.erfc(math.sqrt(x / 2)) + series)
