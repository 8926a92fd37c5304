"""How quickly a seat is expected to score in turns yet to come: the guess behind `race`."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from games.coach import shipped
from games.coach.climbup.turn import GAINS, Throw, throw_at
from games.coach.rummyup import fixed, graph
from games.coach.rummyup.codes import SUMS
from games.coach.values import Floats, Ints, Payoff
from games.rules import ClimbUp, Rules

LONGEST_TURN = 700


@dataclass(frozen=True, eq=False)
class Pace:
    """A turn is played in one of two ways: as usual, or all out for a number of points."""

    usual: Floats
    """The chance of banking 0, 1, 2, ... points. What is missing from 1 is the wipe-outs."""
    chase: Floats
    """All out, the chance of gaining at least 0, 1, 2, ... points."""
    wipe_share: float
    """The share of failed turns that are wipe-outs."""

    def catches(self, points: Ints) -> Floats:
        return self.chase.take(points, mode="clip")

    def fresh_roll(self, payoff: Payoff, score: int, held: int, count: int) -> Floats:
        """The value of throwing all the dice with `held`, `held` + 1, ... points at risk."""
        bust, wipe_out = payoff(np.array([score, 0]))
        banked = payoff(score + held + np.arange(1, count + LONGEST_TURN - 1))
        ahead = sliding_window_view(banked, LONGEST_TURN - 1)
        usual = np.einsum("g,ng->n", self.usual[1:], ahead[:, : len(self.usual) - 1])
        usual += self.usual[0] * bust + (1 - self.usual.sum()) * wipe_out
        failed = bust + self.wipe_share * (wipe_out - bust)
        all_out = failed + (self.chase[1:LONGEST_TURN] * (ahead - failed)).max(axis=1)
        values: Floats = np.maximum(usual, all_out)
        return values


def pace_at(rules: Rules, score: int) -> Pace:
    if isinstance(rules, ClimbUp):
        return _climbup_pace(throw_at(rules, score))
    return _rummyup_pace()


@lru_cache(maxsize=64)
def _climbup_pace(throw: Throw) -> Pace:
    """The usual turn rolls until the next roll would lose as much, on average, as it gains."""
    failure = float(throw.bust + throw.wipe_out)
    bank_at = int((throw.scored + throw.stopped) @ np.arange(GAINS) / failure) + 1
    reached, usual = np.zeros((2, bank_at + GAINS))
    reached[0] = 1
    for points in range(bank_at):
        usual[0] += reached[points] * float(throw.bust)
        usual[points : points + GAINS] += reached[points] * throw.stopped
        reached[points : points + GAINS] += reached[points] * throw.scored
    usual[bank_at:] += reached[bank_at:]
    return Pace(usual, throw.chase, float(throw.wipe_out) / failure)


@cache
def _rummyup_pace() -> Pace:
    """The usual turn is spread like the chase, with its rarer scores thinned to the right mean."""
    chase, mean = shipped.read(fixed.FILE, "chase"), shipped.read(fixed.FILE, "cleared")[0]
    powers = np.linspace(1, 3, 200)
    power = np.interp(-mean, -(chase[1:] ** powers[:, None]).sum(axis=1), powers)
    return Pace(-np.diff(chase**power, append=0), chase, 0)


def solve_rummyup_chase() -> Floats:
    chase = np.ones(LONGEST_TURN)
    for need in range(1, LONGEST_TURN):
        chase[need] = rummyup_chase(chase, need)
    return chase


def rummyup_chase(chase: Floats, need: int) -> float:
    """The best chance of `need` points in one turn, given the chances of fewer."""
    short = np.maximum(need - np.arange(SUMS), 0)
    return float(graph.roll_values((short == 0).astype(np.float64), chase[short], bust=0)[0])
