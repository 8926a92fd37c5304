"""Every legal move, with its value."""

from dataclasses import dataclass

from games.coach.base import solver_for
from games.coach.values import Choice, Measure, Solver
from games.rules import State


@dataclass(frozen=True, slots=True)
class Advice:
    measure: Measure
    exact: bool
    choices: list[Choice]
    """Best first."""


def advise(state: State) -> Advice:
    """Advice for the seat to move. Unusual ClimbUp settings take seconds to solve, once."""
    return advise_with(solver_for(state), state)


def advise_with(solver: Solver, state: State) -> Advice:
    return Advice(solver.measure, solver.exact, solver.turn(state).ranked(state))
