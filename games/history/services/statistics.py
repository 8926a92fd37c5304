"""The arithmetic of "could that be chance?". It needs no framework."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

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


def at_least(count: int, trials: Mapping[float, int]) -> float:
    """The chance of `count` or more events, given how many trials have each chance of one.

    The distribution is a product of polynomials, one for each trial, multiplied here by FFT.
    """
    size = sum(trials.values()) + 1
    turns = np.exp(-2j * np.pi * np.arange(size) / size)
    spectrum = np.ones(size, complex)
    for chance, times in trials.items():
        spectrum *= (1 - chance + chance * turns) ** times
    return min(1.0, max(0.0, float(np.fft.ifft(spectrum).real[count:].sum())))


def how_often(chance: float) -> str:
    """A chance in words, such as "about once in 200 times"."""
    if chance < 1e-6:
        return "less than once in a million times"
    if chance < 0.02:
        return f"about once in {float(f'{1 / chance:.2g}'):,.0f} times"
    return "nearly every time" if chance > 0.99 else f"about {round(chance * 100)} times in 100"
