"""ClimbUp: what a roll is worth, and what it does to the turn."""

from dataclasses import replace

from games.rules.pieces import Faces
from games.rules.settings import ClimbUp
from games.rules.state import (
    Action,
    Effect,
    Outcome,
    State,
    Throw,
    Turn,
    bank_points,
    change_seat,
    pass_turn,
)


def judge_roll(rules: ClimbUp, faces: Faces, score: int) -> tuple[Outcome, int]:
    """The outcome of a roll, and the points it adds, for a seat that has banked `score`."""
    first, second = faces[0], faces[1]
    total = first + second
    failure: Outcome = "wipe_out" if first == second else "bust"
    if rules.unlucky is not None:
        if first in rules.unlucky or second in rules.unlucky:
            return failure, 0
        return "scored", total
    red = faces[2]
    if total < red:
        return failure, 0
    harder = rules.difference_from is not None and score >= rules.difference_from
    return "stopped" if total == red else "scored", total - red if harder else total


def legal(turn: Turn) -> tuple[Action, ...]:
    return ("roll", "bank") if turn.has_rolled else ("roll",)


def act(rules: ClimbUp, state: State, turn: Turn, action: Action, throw: Throw) -> Effect:
    """Apply a legal action, or a timeout."""
    if action == "bank" or (action == "timeout" and turn.has_rolled):
        return Effect(bank_points(state, turn))
    faces = throw(rules.dice)
    outcome, gain = judge_roll(rules, faces, state.seats[turn.seat].score)
    rolled_on = replace(turn, points=turn.points + gain, has_rolled=True)
    if outcome == "wipe_out":
        after = pass_turn(change_seat(state, turn.seat, score=0), turn)
    elif outcome == "bust" or action == "timeout":
        # A timeout's roll can only do harm, so that stalling never protects a lead.
        after = pass_turn(state, turn)
    elif outcome == "stopped":
        after = bank_points(state, rolled_on)
    else:
        after = replace(state, turn=rolled_on)
    return Effect(after, faces, outcome)
