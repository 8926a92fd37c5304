import pytest

from games.dice import commit, new_secret, throw
from games.rules import parse_rules
from games.rules.pieces import RUMMY_DICE
from tests.games.rules.helpers import by_id, cases

SECRET = bytes(range(32))


@pytest.mark.parametrize("case", cases("dice"))
def test_a_secret_gives_the_recorded_commitment_and_faces(case):
    secret = bytes.fromhex(case["secret"])
    dice = [die for die in parse_rules(case["rules"]).dice if str(die.id) in case["faces"]]

    assert commit(secret) == case["commitment"]
    assert throw(secret, case["roll"], case["salt"], dice) == by_id(case["faces"])


def test_each_secret_is_32_new_bytes():
    first, second = new_secret(), new_secret()

    assert len(first) == len(second) == 32
    assert first != second


def test_a_face_does_not_depend_on_which_other_dice_are_thrown():
    all_faces = throw(SECRET, 1, "", RUMMY_DICE)

    assert throw(SECRET, 1, "", RUMMY_DICE[9:]) == {9: all_faces[9], 10: all_faces[10]}


def test_the_salt_changes_the_roll():
    assert throw(SECRET, 1, "", RUMMY_DICE) != throw(SECRET, 1, "0", RUMMY_DICE)


def test_every_die_shows_all_its_faces_and_no_others():
    rolls = [throw(SECRET, number, "", RUMMY_DICE) for number in range(1, 201)]

    for die in RUMMY_DICE:
        assert {faces[die.id] for faces in rolls} == set(die.faces)
