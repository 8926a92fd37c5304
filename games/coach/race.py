"""A model of the races that are too large to solve: Rummy Up's, and ClimbUp's other than duels.

The turn in progress is solved against estimates of what follows it. Each seat is taken to run its
own race at its `Pace`, and the first round in which any seat finishes decides the game. Once a
seat has reached the target, those after it go all out to beat it.
"""

from functools import lru_cache, partial

import numpy as np

from games.coach.climbup.turn import ClimbUpTurn, stretches, throw_at
from games.coach.pace import Pace, pace_at
from games.coach.rummyup import graph
from games.coach.rummyup.codes import SUMS
from games.coach.rummyup.turn import RummyUpTurn
from games.coach.values import Floats, Ints, Payoff, Solver, TurnValues, turn_of
from games.rules import ClimbUp, Rules, Seat, State

LONGEST_COURSE = 1000
"""A longer race is modelled by this much of it, centred on the leader."""
MOST_ROUNDS = 250
OVERSHOOT = 400
POINTS_WEIGHT = 1e-6
"""Where the model sees the game as decided, this makes more points still the better choice."""


class Race(Solver):
    measure = "win_chance"
    exact = False

    def __init__(self, rules: Rules) -> None:
        self._rules, self._target = rules, rules.target or 0
        self._course = min(self._target, LONGEST_COURSE)
        self._unfinished = self._run_alone()
        self._turn = lru_cache(maxsize=8)(self._solve_turn)

    def turn(self, state: State) -> TurnValues:
        return self._turn(state.seats, turn_of(state).seat)

    def waiting(self, state: State, seat: int) -> float:
        mover, score = turn_of(state).seat, state.seats[seat].score
        payoff = self._payoff(state.seats, seat, first_to_move=mover)
        if seat < mover:
            return float(payoff(np.array([score]))[0])
        return float(pace_at(self._rules, score).fresh_roll(payoff, score, 0, 1)[0])

    def pars(self, opening: State) -> list[float]:
        """The model is too rough to say which seat starts with an edge."""
        seats = len(opening.seats)
        return [1 / seats] * seats if seats > 1 else super().pars(opening)

    def _solve_turn(self, seats: tuple[Seat, ...], mover: int) -> TurnValues:
        rules, score = self._rules, seats[mover].score
        payoff = self._payoff(seats, mover, first_to_move=mover)
        if not isinstance(rules, ClimbUp):
            return _RummyUpTurn(payoff, score, pace_at(rules, score))
        to_go = max(self._target, *(seat.score for seat in seats)) - score
        reach = min(to_go, LONGEST_COURSE) + OVERSHOOT
        return ClimbUpTurn(throw_at(rules, score), score, payoff, reach)

    def _run_alone(self) -> Floats:
        """The chance of not having finished, by the turns taken and the place on the course."""
        rules, course = self._rules, self._course
        start = self._target - course
        parts = [range(course)]
        if isinstance(rules, ClimbUp):
            parts = [
                range(max(part.start - start, 0), part.stop - start)
                for part in stretches(rules, self._target, longest=self._target)
                if part.stop > start
            ]
        rows = [np.ones(course)]
        while len(rows) <= MOST_ROUNDS and rows[-1][0] > 1e-6:
            row = [_turn_alone(pace_at(rules, start + p.start), rows[-1], p) for p in parts]
            rows.append(np.concatenate(row))
        return np.array(rows)

    def _payoff(self, seats: tuple[Seat, ...], seat: int, *, first_to_move: int) -> Payoff:
        rivals = [
            (n, each.score) for n, each in enumerate(seats) if n != seat and not each.resigned
        ]
        moved = [score for number, score in rivals if number < first_to_move]
        to_move = [score for number, score in rivals if number >= first_to_move]
        leader = max([seats[seat].score, *moved, *to_move])
        start = max(0, min(self._target, leader + LONGEST_COURSE // 2) - self._course)
        to_beat = max(moved, default=0)
        playing_on = self._playing_on(moved, to_move, start)

        def payoff(scores: Ints) -> Floats:
            finishing = (scores > to_beat).astype(np.float64)
            for score in to_move:
                finishing *= 1 - pace_at(self._rules, score).catches(scores + 1 - score)
            if to_beat >= self._target:
                return finishing
            chances = playing_on.take(scores - start, mode="clip")
            chances += POINTS_WEIGHT * (scores / self._target - chances)
            return np.where(scores >= self._target, finishing, chances)

        return payoff

    def _playing_on(self, moved: list[int], to_move: list[int], start: int) -> Floats:
        """The chance of winning from each place on the course, after this round's turn there."""
        unfinished = self._unfinished

        def columns(scores: list[int]) -> Floats:
            return unfinished.take(np.array(scores, np.int64) - start, axis=1, mode="clip")

        if moved or to_move:
            # Row n is the chance that each rival is still short of the target n rounds after this.
            ahead = columns(to_move)
            rivals = np.hstack([columns(moved), np.vstack([ahead[1:], ahead[-1:]])])
        else:
            # Someone alone races a rival who may finish in any round, and is as quick on average.
            stays = 1 - 1 / (1 + unfinished[:, 0].sum())
            rivals = stays ** np.arange(len(unfinished))[:, None]
        # A rival who finishes in the same round is beaten half the time.
        beaten = ((rivals[:-1] + rivals[1:]) / 2).prod(axis=1)
        chances: Floats = np.einsum("n,ns->s", beaten, unfinished[:-1] - unfinished[1:])
        chances += unfinished[-1] * rivals[-1].prod() / (rivals.shape[1] + 1)
        return chances


def _turn_alone(pace: Pace, unfinished: Floats, places: range) -> Floats:
    """The chance of not finishing with one more turn, played in the better of the two ways."""
    padded = np.concatenate([unfinished, np.zeros(len(pace.usual))])
    usual = np.correlate(padded, pace.usual)[places] + (1 - pace.usual.sum()) * unfinished[0]
    failed = unfinished[places] + pace.wipe_share * (unfinished[0] - unfinished[places])
    all_out = failed * (1 - pace.catches(len(unfinished) - np.array(places)))
    chances: Floats = np.minimum(usual, all_out)
    return chances


class _RummyUpTurn(RummyUpTurn):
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
