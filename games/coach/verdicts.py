"""One move, split into what was chosen and what the dice did."""

from dataclasses import dataclass, replace

from games.coach.base import odds
from games.coach.values import Choice, Solver, TurnValues
from games.rules import State, Step
from games.rules.state import turn_of

ROUNDING = 1e-9
"""Values closer than this are the same value, reached by different sums."""


@dataclass(frozen=True, slots=True)
class Verdict:
    choices: list[Choice]
    """What the mover could have done, best first. Empty for a resignation out of turn."""
    cost: float
    luck: float = 0.0
    """What this move's own roll gained or lost, against an average one."""
    offer_luck: float = 0.0
    """What a take-over offer added to the turn, which the mover did nothing to earn."""
    penalty: float = 0.0
    """What the skill standings add to a timeout's cost, so that it is no better than any move."""


def judge(solver: Solver, before: State, step: Step) -> Verdict:
    if step.seat != turn_of(before).seat:
        return Verdict([], cost=max(0.0, solver.waiting(before, step.seat)))
    values = solver.turn(before)
    choices = values.ranked(before)
    best = choices[0].value
    chosen = _value_chosen(values, choices, before, step)
    cost = best - chosen if best - chosen > ROUNDING else 0.0
    luck = 0.0 if step.faces is None else _value_after(solver, values, before, step) - chosen
    offer_luck = penalty = 0.0
    if turn_of(before).offer and solver.measure == "expected_score":
        offer_luck = best - next(each.value for each in choices if each.action == "roll")
    if step.action == "timeout":
        # The clock keeps and banks for the player, which may be better than they would have done.
        worst = min(choices[-1].value, values.ended(before.seats[step.seat]))
        penalty = max(0.0, best - worst - cost)
    return Verdict(choices, cost, luck, offer_luck, penalty)


def _value_chosen(values: TurnValues, choices: list[Choice], before: State, step: Step) -> float:
    if step.action == "resign":
        return 0.0
    if step.action != "timeout":
        return find_made(choices, before, step).value
    if step.faces is None:
        return values.ended(step.state.seats[step.seat])
    seat = before.seats[step.seat]
    # The clock threw the dice. That gains the seat nothing, but it may wipe out their score.
    chances = odds(before).roll
    wipe_out = float(chances.wipe_out) if chances else 0.0
    return (1 - wipe_out) * values.ended(seat) + wipe_out * values.ended(replace(seat, score=0))


def find_made(choices: list[Choice], before: State, step: Step) -> Choice:
    """The choice that was made. A keep may name other dice of the same levels and faces."""
    rolled = turn_of(before).rolled

    def key(dice: tuple[int, ...]) -> list[tuple[int, str]]:
        return sorted((rolled[die], before.rules.dice[die].level) for die in dice)

    made = step.action, key(step.dice)
    return next(each for each in choices if (each.action, key(each.dice)) == made)


def _value_after(solver: Solver, values: TurnValues, before: State, step: Step) -> float:
    after = step.state
    if after.turn and (after.round, after.turn.seat) == (before.round, step.seat):
        return solver.value(after, step.seat)
    return values.ended(after.seats[step.seat])
