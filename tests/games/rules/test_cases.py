from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement
from math import factorial, prod

import pytest

from games.rules import Play, find_options, keep_options, legal_actions, parse_rules, ranks, replay
from games.rules.pieces import RUMMY_DICE
from tests.games.rules.helpers import by_id, cases


def describe(state):
    scores = [seat.score for seat in state.seats]
    turn = state.turn
    if turn is None:
        return {"scores": scores, "ranks": ranks(state)}
    position = {
        "scores": scores,
        "round": state.round,
        "seat": turn.seat,
        "points": turn.points,
        "legal": sorted(legal_actions(state)),
    }
    if state.rules.game == "rummyup":
        position |= {
            "kept": sorted(turn.kept),
            "offer": turn.offer and turn.offer.points,
            "duty_open": [seat.duty_open for seat in state.seats],
            "options": [list(option) for option in keep_options(state)],
        }
    return position


@pytest.mark.parametrize("case", cases("games"), ids=lambda case: case.get("name"))
def test_each_move_leaves_the_recorded_position(case):
    plays = [
        Play(move["action"], by_id(move.get("faces", {})), move.get("dice", ()), move.get("seat"))
        for move in case["steps"]
    ]

    steps = replay(parse_rules(case["rules"]), case["seats"], plays)

    for step, move in zip(steps, case["steps"], strict=True):
        assert describe(step.state) == move["then"]
        assert (step.faces or {}) == by_id(move.get("faces", {}))


@pytest.mark.parametrize("case", cases("options"))
def test_a_roll_has_the_recorded_options(case):
    options = find_options(by_id(case["kept"]), by_id(case["rolled"]))

    assert [list(option) for option in options] == case["options"]


def rolls_of(dice):
    """Each roll of dice of one level, ignoring their order, with the number of ways to throw it."""
    for faces in combinations_with_replacement(dice[0].faces if dice else (), len(dice)):
        ways = factorial(len(dice)) // prod(map(factorial, Counter(faces).values()))
        yield {die.id: face for die, face in zip(dice, faces, strict=True)}, ways


@pytest.mark.parametrize("case", cases("odds"))
def test_the_options_of_every_possible_roll_give_the_recorded_odds(case):
    kept = by_id(case["kept"])
    left = [die for die in RUMMY_DICE if die.id not in kept]
    busts = hot_dice = 0

    for basic, basic_ways in rolls_of([die for die in left if die.level == "basic"]):
        for advanced, advanced_ways in rolls_of([die for die in left if die.level == "advanced"]):
            options = find_options(kept, basic | advanced)
            if not options:
                busts += basic_ways * advanced_ways
            elif len(options[0]) == len(left):
                hot_dice += basic_ways * advanced_ways

    assert Fraction(busts, 8 ** len(left)) == Fraction(case["bust"])
    assert Fraction(hot_dice, 8 ** len(left)) == Fraction(case["hot_dice"])
