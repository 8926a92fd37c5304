"""Short ways to write positions and moves, and a slow second opinion on melds."""

import json
from dataclasses import replace
from functools import cache
from itertools import combinations
from pathlib import Path

from games.rules import Play, parse_rules, play, start

CASES = Path(__file__).parents[2] / "data" / "cases"

BANK = Play("bank")
TIMEOUT = Play("timeout")


def cases(name):
    return [json.loads(line) for line in (CASES / f"{name}.jsonl").read_text().splitlines()]


def by_id(faces):
    return {int(die): face for die, face in faces.items()}


def climbup(seats=2, **settings):
    return start(parse_rules({"game": "climbup", **settings}), seats)


def rummyup(seats=2, **settings):
    return start(parse_rules({"game": "rummyup", **settings}), seats)


def with_scores(state, *scores):
    seats = [replace(seat, score=score) for seat, score in zip(state.seats, scores, strict=True)]
    return replace(state, seats=tuple(seats))


def roll(*faces):
    """A roll of all the game's dice, in id order."""
    return Play("roll", dict(enumerate(faces)))


def keep(*dice):
    return Play("keep", dice=dice)


def resign(seat):
    return Play("resign", seat=seat)


def after(state, *moves):
    for move in moves:
        state = play(state, move.action, throw=move.faces, dice=move.dice, seat=move.seat).state
    return state


RUN_OF_FOUR = roll(7, 8, 9, 2, 2, 4, 10, 13, 13, 12, 12)
KEEP_THE_RUN = keep(0, 1, 2, 6)


@cache
def splits(faces):
    """Whether sorted faces split into melds, by trying every subset as the first meld."""
    if not faces:
        return True
    others = range(1, len(faces))
    return any(
        is_meld([faces[0], *(faces[at] for at in chosen)])
        and splits(tuple(faces[at] for at in others if at not in chosen))
        for size in range(2, len(faces))
        for chosen in combinations(others, size)
    )


def is_meld(faces):
    faces = sorted(faces)
    is_run = faces == list(range(faces[0], faces[0] + len(faces)))
    return len(faces) >= 3 and (is_run or len(set(faces)) == 1)


def every_option(kept, rolled):
    """Every set of dice that may be kept, interchangeable ones included, by trying them all."""
    fits = [
        set(dice)
        for size in range(1, len(rolled) + 1)
        for dice in combinations(rolled, size)
        if splits(tuple(sorted([*kept.values(), *(rolled[die] for die in dice)])))
    ]
    return sorted(tuple(sorted(dice)) for dice in fits if not any(dice < more for more in fits))
