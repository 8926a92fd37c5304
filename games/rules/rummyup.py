"""Rummy Up: rolling, keeping, hot dice, take-over and the duty."""

from collections.abc import Sequence
from dataclasses import replace

from games.rules.errors import IllegalMove
from games.rules.melds import find_options, is_meldable, is_option
from games.rules.settings import RummyUp
from games.rules.state import (
    Action,
    Effect,
    Offer,
    State,
    Throw,
    Turn,
    bank_points,
    change_seat,
    pass_turn,
)


def legal(state: State, turn: Turn) -> tuple[Action, ...]:
    if turn.rolled:
        return ("keep",)
    if not turn.has_rolled:
        return ("roll", "take_over") if turn.offer else ("roll",)
    duty_is_due = state.seats[turn.seat].duty_open and state.round == state.rules.turns
    return ("roll",) if duty_is_due else ("roll", "bank")


def act(
    rules: RummyUp, state: State, turn: Turn, action: Action, throw: Throw, dice: Sequence[int]
) -> Effect:
    """Apply a legal action, or a timeout."""
    if action == "timeout":
        return _time_out(rules, state, turn)
    if action == "bank":
        return Effect(_bank(rules, state, turn))
    if action == "keep":
        _check_keep(turn, dice)
        return Effect(_keep(rules, state, turn, dice)[0], dice=tuple(sorted(dice)))
    if action == "take_over" and turn.offer:
        turn = Turn(turn.seat, turn.offer.points, kept=turn.offer.kept)
    return _roll(rules, state, turn, throw)


def _roll(rules: RummyUp, state: State, turn: Turn, throw: Throw) -> Effect:
    faces = throw([die for die in rules.dice if die.id not in turn.kept])
    if not find_options(turn.kept, faces):
        return Effect(
            pass_turn(change_seat(state, turn.seat, duty_open=False), turn), faces, "bust"
        )
    waiting = replace(turn, has_rolled=True, rolled=faces, offer=None)
    return Effect(replace(state, turn=waiting), faces, "scored")


def _check_keep(turn: Turn, dice: Sequence[int]) -> None:
    if len(set(dice)) != len(dice) or any(die not in turn.rolled for die in dice):
        raise IllegalMove("not_a_meld", "Choose from the dice you just rolled, each only once.")
    if not is_meldable([*turn.kept.values(), *(turn.rolled[die] for die in dice)]):
        raise IllegalMove(
            "not_a_meld",
            "Those dice do not all fit. Each needs to be in a group of three or more of one "
            "number, or in a run of three or more numbers in a row.",
        )
    if not is_option(turn.kept, turn.rolled, dice):
        raise IllegalMove("more_dice_fit", "More dice fit. Keep every die that can join in.")


def _keep(rules: RummyUp, state: State, turn: Turn, dice: Sequence[int]) -> tuple[State, Turn]:
    taken = {die: turn.rolled[die] for die in dice}
    kept = {**turn.kept, **taken}
    if len(kept) == len(rules.dice):
        # Hot dice: the table is cleared and the points stay.
        kept = {}
        state = change_seat(state, turn.seat, duty_open=False)
    turn = replace(turn, points=turn.points + sum(taken.values()), kept=kept, rolled={})
    return replace(state, turn=turn), turn


def _bank(rules: RummyUp, state: State, turn: Turn) -> State:
    offer = Offer(turn.points, turn.kept) if rules.take_over and turn.kept else None
    return bank_points(state, turn, offer)


def richest_option(turn: Turn) -> tuple[int, ...]:
    """The option with the highest sum; among equals, the first by die ids."""
    return max(
        find_options(turn.kept, turn.rolled), key=lambda dice: sum(turn.rolled[die] for die in dice)
    )


def _time_out(rules: RummyUp, state: State, turn: Turn) -> Effect:
    dice: tuple[int, ...] = ()
    if turn.rolled:
        dice = richest_option(turn)
        state, turn = _keep(rules, state, turn, dice)
    after = _bank(rules, state, turn) if "bank" in legal(state, turn) else pass_turn(state, turn)
    return Effect(after, dice=dice)
