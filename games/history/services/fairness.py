"""Faces seen against faces expected, for any search."""

from collections import Counter, defaultdict
from itertools import islice

import numpy as np
from django.db.models import Q, TextField
from django.db.models.functions import Cast

from games.history.serializers.fairness import (
    FaceCountShape,
    FairnessShape,
    LevelFairnessShape,
    Verdict,
)
from games.history.services.luck import judge_luck
from games.history.services.search import Search
from games.history.services.statistics import (
    DEGREES_OF_FREEDOM,
    chi_square,
    chi_square_tail,
    how_often,
)
from games.rules.pieces import ADVANCED_PAIR, BASIC_PAIR, SIDES, Die, Level
from games.rules.registry import GAMES
from mathpro.core import sql

# The test is not to be trusted with fewer than five of each face expected.
FEWEST_DICE = 5 * SIDES
# People try many filters, so a laxer limit would often accuse fair dice.
SUSPICIOUS_BELOW = 0.001
ROLLS_PER_CHUNK = 20_000

_LEVELS: dict[Level, range] = {die.level: die.faces for die in (*BASIC_PAIR, *ADVANCED_PAIR)}
_ONLY_NUMBERS = str.maketrans("[],", "   ")
# Above every face, so that a die's id and its face make one number to count.
_FACE_LIMIT = 16


def judge_fairness(search: Search) -> FairnessShape:
    rolls, seen = _count_faces(search)
    levels = [
        _judge(level, {face: seen[level, face] for face in faces}, by_outcome=bool(search.outcome))
        for level, faces in _LEVELS.items()
    ]
    return FairnessShape(rolls=rolls, levels=levels, luck=judge_luck(search) if rolls else None)


def _dice_sets() -> dict[tuple[Die, ...], Q]:
    """Each set of dice, and the games played with it. A stored roll holds only ids and faces."""
    sets: dict[tuple[Die, ...], Q] = defaultdict(Q)
    for name, game in GAMES.items():
        for settings, dice in game.dice_sets():
            lookups = {f"rules__{setting}": value for setting, value in settings.items()}
            sets[dice] |= Q(rules__game=name, **lookups)
    return sets


def _count_faces(search: Search) -> tuple[int, Counter[tuple[Level, int]]]:
    rolls = 0
    seen: Counter[tuple[Level, int]] = Counter()
    for dice, played_with in _dice_sets().items():
        matches = search.rolls_in(search.games().filter(played_with))
        # Read as text and counted by NumPy: decoding a million JSON values takes ten times as long.
        with sql.streamed(matches.values_list(Cast("faces", TextField())), ROLLS_PER_CHUNK) as rows:
            while texts := [text for (text,) in islice(rows, ROLLS_PER_CHUNK)]:
                rolls += len(texts)
                seen.update(_faces_in(texts, dice))
    return rolls, seen


def _faces_in(texts: list[str], dice: tuple[Die, ...]) -> Counter[tuple[Level, int]]:
    numbers = np.fromstring("".join(texts).translate(_ONLY_NUMBERS), np.int64, sep=" ")
    counts = np.bincount(
        numbers[::2] * _FACE_LIMIT + numbers[1::2], minlength=len(dice) * _FACE_LIMIT
    )
    seen: Counter[tuple[Level, int]] = Counter()
    for die in dice:
        for face in die.faces:
            seen[die.level, face] += int(counts[die.id * _FACE_LIMIT + face])
    return seen


def _judge(level: Level, seen: dict[int, int], *, by_outcome: bool) -> LevelFairnessShape:
    dice = sum(seen.values())
    statistic = p_value = None
    verdict: Verdict
    if by_outcome:
        verdict = "not_tested"
        summary = (
            "Rolls picked by their outcome are uneven even with fair dice, because the faces "
            "decide the outcome. Leave out the outcome to test the dice."
        )
    elif dice < FEWEST_DICE:
        verdict = "too_few"
        summary = (
            f"Too few rolls to tell: the test needs {FEWEST_DICE} {level} dice and has {dice}."
        )
    else:
        statistic = chi_square(list(seen.values()))
        p_value = chi_square_tail(statistic)
        verdict = "suspicious" if p_value < SUSPICIOUS_BELOW else "fair"
        opening = "look fair" if verdict == "fair" else "do not look fair"
        summary = (
            f"The {level} dice {opening}. Fair dice come out at least this uneven "
            f"{how_often(p_value)}."
        )
    return LevelFairnessShape(
        level=level,
        dice=dice,
        faces=[
            FaceCountShape(face=face, count=n, expected=dice / SIDES) for face, n in seen.items()
        ],
        chi_square=statistic,
        degrees_of_freedom=DEGREES_OF_FREEDOM,
        p_value=p_value,
        verdict=verdict,
        summary=summary,
    )
