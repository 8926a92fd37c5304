"""Which solver a game has, and where its table comes from."""

from dataclasses import replace
from functools import lru_cache

from games.coach import shipped
from games.coach.climbup import duel, fixed
from games.coach.race import Race
from games.coach.rummyup.fixed import FixedRummyUp
from games.coach.values import Floats, Solver, Solving, finish
from games.rules import ClimbUp, Rules, RummyUp, State, parse_rules
from games.rules.settings import VARIANTS

DUELS_FILE = "climbup_duels"
PRINTED_DUELS = {
    parse_rules({"game": "climbup", "variant": variant, "difference_from": threshold}): name
    for name, variant, threshold in (
        *((variant, variant, None) for variant in VARIANTS),
        ("subtraction_from_80", "subtraction", 80),
    )
}
QUICK_TABLE_ENTRIES = 50_000
"""A fixed-turn table up to this size takes no more than about a fifth of a second."""


def solver_for(state: State) -> Solver:
    """The game's solver. If `slow_rules` names any, the first call takes seconds."""
    rules = _simplest(state.rules)
    return _solver(rules, _is_duel(rules, len(state.seats)))


def slow_rules(rules: Rules, seats: int) -> ClimbUp | None:
    """The rules to give `solve`, if this game's table takes too long for a caller to wait."""
    rules = _simplest(rules)
    if not isinstance(rules, ClimbUp):
        return None
    if rules.turns:
        return rules if table_entries(rules) > QUICK_TABLE_ENTRIES else None
    return rules if _is_duel(rules, seats) and rules not in PRINTED_DUELS else None


def table_entries(rules: ClimbUp) -> int:
    rows, columns = (2 * rules.target, rules.target) if rules.target else fixed.table_size(rules)
    return rows * columns


def solve(rules: ClimbUp) -> Solving:
    return fixed.solve(rules) if rules.turns else duel.solve(rules)


def with_table(rules: ClimbUp, table: Floats) -> Solver:
    """The solver for a table that `solve` made."""
    return fixed.FixedClimbUp(rules, table) if rules.turns else duel.Duel(rules, table)


def _is_duel(rules: Rules, seats: int) -> bool:
    is_short = rules.target is not None and rules.target <= duel.MAX_TARGET
    return isinstance(rules, ClimbUp) and is_short and seats == 2


def _simplest(rules: Rules) -> Rules:
    """No turn of a race starts at or over the target, so a threshold there changes nothing."""
    if isinstance(rules, ClimbUp) and rules.target and (rules.difference_from or 0) >= rules.target:
        return replace(rules, difference_from=None)
    return rules


@lru_cache(maxsize=8)
def _solver(rules: Rules, is_duel: bool) -> Solver:
    if rules.target and not is_duel:
        return Race(rules)
    if isinstance(rules, RummyUp):
        return FixedRummyUp(rules)
    if rules in PRINTED_DUELS:
        return with_table(rules, shipped.read(DUELS_FILE, PRINTED_DUELS[rules]))
    return with_table(rules, finish(solve(rules)))
