"""Placing points, which put tournaments of any game, size or age on one scale."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import fsum

from tournaments.formats.scoring import DIGITS_COMPARED


def placing_points(ranks: Sequence[int]) -> dict[int, float]:
    """For each of these ranks, the percentage of the others that it beat. Their mean is 50.

    Being level with someone is half of beating them.
    """
    others = below = len(ranks) - 1
    points = {}
    for rank, level in sorted(Counter(ranks).items()):
        points[rank] = 100 * (below - (level - 1) / 2) / others if others else 50
        below -= level
    return points


def best_total(points: Iterable[float], best_of: int | None) -> float:
    return round(fsum(sorted(points, reverse=True)[:best_of]), DIGITS_COMPARED)
