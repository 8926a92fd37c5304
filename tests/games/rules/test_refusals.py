import pytest

from games.rules import IllegalMove, Play, keep_options, legal_actions
from tests.games.rules.helpers import (
    BANK,
    KEEP_THE_RUN,
    RUN_OF_FOUR,
    TIMEOUT,
    after,
    climbup,
    keep,
    resign,
    roll,
    rummyup,
)

TAKE_OVER = Play("take_over")
HOT_DICE = (roll(9, 9, 9, 9, 9, 9, 13, 13, 13, 13, 13), keep(*range(11)))
FOUR_FOURS = roll(4, 4, 4, 4, 2, 2, 10, 10, 13, 13, 7)


def refusal(state, move):
    with pytest.raises(IllegalMove) as error:
        after(state, move)
    return error.value


@pytest.mark.parametrize("move", [roll(5, 6), BANK, TIMEOUT, resign(0)])
def test_nothing_follows_the_end(move):
    state = after(climbup(seats=1, turns=1), roll(5, 6), BANK)

    assert refusal(state, move).code == "game_over"
    assert legal_actions(state) == ()
    assert keep_options(state) == []


@pytest.mark.parametrize("action", ["roll", "bank", "timeout"])
def test_only_the_seat_to_move_may_move(action):
    state = after(climbup(), roll(5, 6))

    assert refusal(state, Play(action, {0: 5, 1: 6}, seat=1)).code == "not_your_turn"


@pytest.mark.parametrize("state", [climbup(), rummyup()])
@pytest.mark.parametrize("move", [BANK, keep(0), TAKE_OVER, Play("dance")])
def test_a_turn_starts_with_a_roll(state, move):
    assert refusal(state, move).code == "illegal_action"


@pytest.mark.parametrize("move", [keep(0, 1), TAKE_OVER])
def test_climbup_has_no_rummy_moves(move):
    state = after(climbup(), roll(5, 6))

    assert refusal(state, move).code == "illegal_action"


@pytest.mark.parametrize("move", [RUN_OF_FOUR, BANK, TAKE_OVER])
def test_a_keep_that_is_due_is_the_only_move(move):
    state = after(rummyup(), RUN_OF_FOUR)

    error = refusal(state, move)

    assert (error.code, str(error)) == ("illegal_action", "First choose the dice to keep.")


def test_a_roll_is_kept_from_only_once():
    state = after(rummyup(), RUN_OF_FOUR, KEEP_THE_RUN)

    assert refusal(state, KEEP_THE_RUN).code == "illegal_action"


def test_an_open_duty_forbids_banking_on_the_last_turn():
    state = after(rummyup(turns=1), RUN_OF_FOUR, KEEP_THE_RUN)

    error = refusal(state, BANK)

    assert error.code == "illegal_action"
    assert "duty" in str(error)


@pytest.mark.parametrize(
    "state",
    [
        after(rummyup(), RUN_OF_FOUR, KEEP_THE_RUN, BANK),
        after(rummyup(take_over=True), *HOT_DICE, BANK),
        after(rummyup(seats=1, take_over=True), RUN_OF_FOUR, KEEP_THE_RUN, BANK),
        after(rummyup(take_over=True), RUN_OF_FOUR, KEEP_THE_RUN, BANK, TIMEOUT),
        after(rummyup(take_over=True), RUN_OF_FOUR, KEEP_THE_RUN, BANK, RUN_OF_FOUR, KEEP_THE_RUN),
    ],
    ids=["setting off", "after hot dice", "own bank", "lapsed", "declined"],
)
def test_a_take_over_needs_an_offer(state):
    assert refusal(state, TAKE_OVER).code == "illegal_action"


def test_an_offer_cannot_be_banked_without_rolling():
    state = after(rummyup(take_over=True), RUN_OF_FOUR, KEEP_THE_RUN, BANK)

    assert refusal(state, BANK).code == "illegal_action"


@pytest.mark.parametrize(
    "dice",
    [(0, 1), (0, 1, 2, 6, 3), (9, 7, 3), (0, 0, 0), (0, 1, 2, 11), (-1,)],
    ids=["too few", "a stray die", "13 wrapping to 2", "one die thrice", "no such die", "negative"],
)
def test_kept_dice_must_meld(dice):
    state = after(rummyup(), RUN_OF_FOUR)

    assert refusal(state, keep(*dice)).code == "not_a_meld"


def test_a_kept_die_cannot_be_kept_again():
    two_sevens = Play("roll", {3: 7, 4: 7, 5: 2, 7: 13, 8: 13, 9: 12, 10: 12})
    state = after(rummyup(), RUN_OF_FOUR, KEEP_THE_RUN, two_sevens)

    assert refusal(state, keep(0, 3, 4)).code == "not_a_meld"


@pytest.mark.parametrize("dice", [(), (0, 1, 2)])
def test_dice_that_fit_cannot_be_held_back(dice):
    state = after(rummyup(), FOUR_FOURS)

    assert refusal(state, keep(*dice)).code == "more_dice_fit"


def test_an_equal_die_may_stand_in_for_the_listed_one():
    state = after(rummyup(), roll(4, 4, 5, 6, 2, 2, 10, 10, 13, 13, 9))
    assert keep_options(state) == [(0, 2, 3)]

    state = after(state, keep(3, 2, 1))

    assert state.turn.kept == {1: 4, 2: 5, 3: 6}


@pytest.mark.parametrize("seat", [1, 3, -1])
def test_only_a_seat_still_in_can_resign(seat):
    state = after(climbup(seats=3), resign(1))

    assert refusal(state, resign(seat)).code == "illegal_action"


@pytest.mark.parametrize(
    "move", [Play("roll"), roll(5), roll(5, 6, 7), roll(5, 10), Play("roll", {0: 5, 2: 6})]
)
def test_a_roll_needs_a_real_face_for_each_die(move):
    assert refusal(climbup(), move).code == "wrong_dice"


def test_kept_dice_are_not_thrown_again():
    state = after(rummyup(), RUN_OF_FOUR, KEEP_THE_RUN)

    assert refusal(state, RUN_OF_FOUR).code == "wrong_dice"
