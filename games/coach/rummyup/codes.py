"""Sets of faces packed into integers, so that millions can be added and compared at once.

Each face has five bits: four count its dice, and the fifth catches the borrow in `contains`.
"""

from collections.abc import Iterable
from typing import Any

from games.rules import Faces
from games.rules.melds import FACES
from games.rules.pieces import RUMMY_DICE

DICE = len(RUMMY_DICE)
BASIC_DICE = sum(die.level == "basic" for die in RUMMY_DICE)
BASIC_FACES = RUMMY_DICE[0].faces
ADVANCED_FACES = RUMMY_DICE[-1].faces
SUMS = sum(die.faces[-1] for die in RUMMY_DICE) + 1
"""One more than the most that a table of dice can add up to."""

_SHIFTS = {face: 5 * place for place, face in enumerate(FACES)}
_BORROWS = sum(16 << shift for shift in _SHIFTS.values())


def pack(faces: Iterable[int]) -> int:
    return sum(1 << _SHIFTS[face] for face in faces)


def count(code: Any, faces: Iterable[int] = FACES) -> Any:
    """How many dice show one of these faces. Like the rest, it takes a code or an array of them."""
    return sum((code >> _SHIFTS[face]) & 15 for face in faces)


def total(code: Any) -> Any:
    return sum(face * count(code, [face]) for face in FACES)


def contains(code: Any, part: Any) -> Any:
    return ((code | _BORROWS) - part) & _BORROWS == _BORROWS


def position_key(code: int, basic_kept: int) -> int:
    """All that matters about kept dice: their faces, and how many of them are basic."""
    return code << 3 | basic_kept


def key_of(kept: Faces) -> int:
    return position_key(pack(kept.values()), sum(die < BASIC_DICE for die in kept))
