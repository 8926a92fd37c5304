"""Rummy Up in the model of a race."""

from functools import cache, lru_cache, partial

import numpy as np

from games.coach import shipped
from games.coach.pace import LONGEST_TURN, Pace
from games.coach.race import Race
from games.coach.rummyup import fixed, graph
from games.coach.rummyup.codes import SUMS
from games.coach.rummyup.turn import RummyUpTurn
from games.coach.values import Floats, Payoff, TurnValues
from games.rules import RummyUp, Seat


class RummyUpRace(Race):
    def __init__(self, rules: RummyUp) -> None:
        super().__init__(rules.target or 0)

    def pace_at(self, score: int) -> Pace:
        return _pace()

    def solve_turn(self, payoff: Payoff, score: int, *, to_go: int) -> TurnValues:
        return _Turn(payoff, score, _pace())


class _Turn(RummyUpTurn):
    """Exact until the table clears. What might follow hot dice is estimated from the pace."""

    def __init__(self, payoff: Payoff, score: int, pace: Pace) -> None:
        self._banked: Payoff = lambda points: payoff(score + points)
        self._payoff = payoff
        self._fresh_roll = partial(pace.fresh_roll, payoff, score)
        self._rolls = lru_cache(maxsize=2)(self._solve)

    def bank(self, points: int) -> float:
        return float(self._banked(np.array([points]))[0])

    def hot_dice(self, points: int) -> float:
        return max(self.bank(points), float(self._fresh_roll(points, 1)[0]))

    def rolls(self, carry: int) -> Floats:
        return self._rolls(carry)

    def _solve(self, carry: int) -> Floats:
        bank = self._banked(carry + np.arange(SUMS))
        hot_dice = np.maximum(bank, self._fresh_roll(carry, SUMS))
        return graph.roll_values(bank, hot_dice, bust=self.bank(0))

    def ended(self, seat: Seat) -> float:
        return float(self._payoff(np.array([seat.score]))[0])


@cache
def _pace() -> Pace:
    """The usual turn is spread like the chase, with its rarer scores thinned to the right mean."""
    chase, mean = shipped.read(fixed.FILE, "chase"), shipped.read(fixed.FILE, "cleared")[0]
    powers = np.linspace(1, 3, 200)
    power = np.interp(-mean, -(chase[1:] ** powers[:, None]).sum(axis=1), powers)
    return Pace(-np.diff(chase**power, append=0), chase, 0)


def solve_chase() -> Floats:
    chase = np.ones(LONGEST_TURN)
    for need in range(1, LONGEST_TURN):
        chase[need] = best_chase(chase, need)
    return chase


def best_chase(chase: Floats, need: int) -> float:
    """The best chance of `need` points in one turn, given the chances of fewer."""
    short = np.maximum(need - np.arange(SUMS), 0)
    return float(graph.roll_values((short == 0).astype(np.float64), chase[short], bust=0)[0])
