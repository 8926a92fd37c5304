from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from games.coach import Chances, Odds, odds
from games.rules import Turn, find_options, play
from tests.games.rules.helpers import (
    BANK,
    KEEP_THE_RUN,
    RUN_OF_FOUR,
    after,
    by_id,
    cases,
    climbup,
    keep,
    roll,
    rummyup,
    with_scores,
)

OPENING = Chances(Fraction(150697800, 8**11), 0, Fraction(101461282, 8**11))


@pytest.mark.parametrize("case", cases("odds"))
def test_the_cases(case):
    state = replace(rummyup(), turn=Turn(0, kept=by_id(case["kept"])))

    assert odds(state) == Odds(Chances(Fraction(case["bust"]), 0, Fraction(case["hot_dice"])))


def test_the_opening_roll():
    assert odds(rummyup()) == Odds(OPENING)


@pytest.mark.parametrize(
    ("settings", "bust", "wipe_out"),
    [
        ({}, "7/32", "1/64"),
        ({"variant": "unlucky_13"}, "7/32", "1/64"),
        ({"variant": "six_seven"}, "13/32", "1/32"),
        ({"variant": "subtraction"}, "69/256", "3/64"),
        ({"unlucky": [3, 5, 9]}, "9/16", "3/64"),
    ],
)
def test_climbup(settings, bust, wipe_out):
    assert odds(climbup(**settings)) == Odds(Chances(Fraction(bust), Fraction(wipe_out), 0))


def test_the_harder_finish_agrees_with_the_rules():
    state = with_scores(climbup(variant="subtraction", difference_from=80), 80, 0)
    seen = Counter(
        play(state, "roll", throw=dict(enumerate(faces))).outcome
        for faces in product(*(die.faces for die in state.rules.dice))
    )

    assert odds(state).roll == (Fraction(seen["bust"], 512), Fraction(seen["wipe_out"], 512), 0)


def test_each_option_has_the_odds_of_the_roll_that_follows_it():
    state = after(rummyup(), roll(4, 4, 4, 5, 6, 2, 10, 10, 13, 13, 9))

    found = odds(state)

    assert found.roll is None
    assert found.options == {
        dice: odds(after(state, keep(*dice))).roll for dice in [(0, 1, 2), (0, 3, 4)]
    }
    assert len(set(found.options.values())) == 2


def test_hot_dice_are_followed_by_an_opening_roll():
    state = after(rummyup(), roll(*[7] * 11))

    assert odds(state).options == {tuple(range(11)): OPENING}


def test_an_offer_has_its_own_odds():
    holding = after(rummyup(take_over=True), RUN_OF_FOUR, KEEP_THE_RUN)

    assert odds(after(holding, BANK)) == Odds(OPENING, take_over=odds(holding).roll)


def test_a_table_agrees_with_trying_every_roll():
    kept = {0: 6, 1: 7, 2: 8, 3: 9, 6: 9, 7: 9, 8: 9, 9: 10}
    rolls = product(range(2, 10), range(2, 10), range(6, 14))
    found = [find_options(kept, dict(zip((4, 5, 10), each, strict=True))) for each in rolls]

    assert odds(replace(rummyup(), turn=Turn(0, kept=kept))).roll == (
        Fraction(found.count([]), 512),
        0,
        Fraction(found.count([(4, 5, 10)]), 512),
    )
