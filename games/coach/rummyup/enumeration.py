"""Every roll from every Rummy Up position, grouped by the choices that it gives.

A *node* is where a keep or a roll can lead. The positions come first, fewest kept dice first.
After them comes one node for each sum that hot dice can have, with the sum 0 standing for a bust.
A *menu* is the set of nodes that one roll lets the player choose from.
"""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.coach.rummyup import codes
from games.coach.rummyup.codes import ADVANCED_FACES, BASIC_DICE, BASIC_FACES, DICE
from games.coach.values import Ints
from games.rules.melds import FACES, MELD_SIZE

Menu = tuple[int, ...]

_BASIC_ONLY = [face for face in BASIC_FACES if face not in ADVANCED_FACES]
_EITHER = [face for face in BASIC_FACES if face in ADVANCED_FACES]


class Enumeration:
    def __init__(self) -> None:
        meldable = _meldable_sets()
        self.meldable = np.array(meldable)
        self.positions = [
            (code, basic)
            for code in meldable
            if codes.count(code) < DICE
            for basic in _basic_counts(code)
        ]
        self.bust = len(self.positions)
        numbers = {position: number for number, position in enumerate(self.positions)}
        self.nodes = np.zeros((len(meldable), BASIC_DICE + 1), np.int64)
        for row, code in enumerate(meldable):
            for basic in _basic_counts(code):
                self.nodes[row, basic] = numbers.get((code, basic), self.bust + codes.total(code))
        self.tables, self.fits = _largest_fits(self.meldable)
        # A menu is recognised by the sum of its nodes' random marks, which wraps at 64 bits.
        self.marks = np.random.default_rng(0).integers(1, 2**63, self.bust + codes.SUMS)

    def menus(self, position: int) -> dict[Menu, int]:
        """Each menu that a roll from here can give, and how many of the rolls give it."""
        kept, basic_kept = self.positions[position]
        basic, basic_ways = _rolls(BASIC_FACES, BASIC_DICE - basic_kept)
        advanced_left = DICE - codes.count(kept) - (BASIC_DICE - basic_kept)
        advanced, advanced_ways = _rolls(ADVANCED_FACES, advanced_left)
        ways = np.outer(basic_ways, advanced_ways).ravel()
        basic, advanced = np.repeat(basic, len(advanced)), np.tile(advanced, len(basic))
        roll, node = self._options(kept, basic_kept, basic, advanced)

        marks = np.zeros(len(ways), np.int64)
        np.add.at(marks, roll, self.marks[node])
        _, examples, groups = np.unique(marks, return_index=True, return_inverse=True)
        starts, ends = np.searchsorted(roll, [examples, examples + 1]).tolist()
        totals = np.bincount(groups, ways).tolist()
        return {
            tuple(sorted(node[start:end].tolist())) or (self.bust,): int(total)
            for start, end, total in zip(starts, ends, totals, strict=True)
        }

    def _options(
        self, kept: int, basic_kept: int, basic: Ints, advanced: Ints
    ) -> tuple[Ints, Ints]:
        """Every option of every roll, as the roll's number and the node that it leads to."""
        table = kept + basic + advanced
        roll, entry = _spread(*np.searchsorted(self.tables, [table, table + 1]))
        fit = self.fits[entry]
        faces = self.meldable[fit]
        adds = codes.contains(faces, kept) & (faces != kept)
        roll, fit, taken = roll[adds], fit[adds], faces[adds] - kept
        # A face that both levels show may be taken from either, which leaves different dice.
        fewest = most = basic_kept + codes.count(taken, _BASIC_ONLY)
        for face in _EITHER:
            wanted = codes.count(taken, [face])
            fewest = fewest + np.maximum(0, wanted - codes.count(advanced, [face])[roll])
            most = most + np.minimum(wanted, codes.count(basic, [face])[roll])
        option, basic_after = _spread(fewest, most + 1)
        return roll[option], self.nodes[fit[option], basic_after]

    def arrays(self) -> dict[str, NDArray[Any]]:
        """Every position and menu, as the arrays that are shipped for `graph` to read."""
        found = [self.menus(position) for position in range(self.bust)]
        sizes = [codes.count(code) for code, _ in self.positions] + [DICE] * codes.SUMS
        menus = sorted(
            {menu for each in found for menu in each},
            key=lambda menu: (sizes[menu[0]], -len(menu), menu),
        )
        numbers = {menu: number for number, menu in enumerate(menus)}
        groups = np.array(
            [
                group
                for each in found
                for group in sorted((numbers[menu], ways) for menu, ways in each.items())
            ]
        )
        return {
            "keys": np.array([codes.position_key(*each) for each in self.positions], np.int64),
            "busts": np.array([each.get((self.bust,), 0) for each in found], np.uint32),
            "hot_dice": np.array(
                [sum(n for menu, n in each.items() if menu[0] > self.bust) for each in found],
                np.uint32,
            ),
            "menu_sizes": np.array([len(menu) for menu in menus], np.uint8),
            "menu_nodes": np.array([node for menu in menus for node in menu], np.uint16),
            "group_counts": np.array([len(each) for each in found], np.uint32),
            # Steps from one menu number to the next compress far better than the numbers do.
            "group_menu_steps": np.diff(groups[:, 0], prepend=0).astype(np.int32),
            "group_ways": groups[:, 1].astype(np.uint32),
        }


def _basic_counts(code: int) -> range:
    """How many of the dice that show these faces could be basic ones."""
    low = codes.count(code, _BASIC_ONLY)
    fewest = max(low, codes.count(code) - (DICE - BASIC_DICE))
    return range(fewest, min(BASIC_DICE, low + codes.count(code, _EITHER)) + 1)


def _meldable_sets() -> list[int]:
    """Every set of faces that the dice can show and that splits into melds, smallest first."""
    by_size: list[set[int]] = [{0}]
    for size in range(1, DICE + 1):
        # A meld of twice the least size splits in two, so longer ones add nothing.
        made = {
            code + meld
            for length in range(MELD_SIZE, min(size + 1, 2 * MELD_SIZE))
            for meld in _melds(length)
            for code in by_size[size - length]
        }
        by_size.append({code for code in made if _basic_counts(code)})
    return [code for found in by_size for code in sorted(found)]


def _melds(length: int) -> list[int]:
    runs = [FACES[first : first + length] for first in range(len(FACES) - length + 1)]
    return [codes.pack(meld) for meld in (*runs, *([face] * length for face in FACES))]


def _largest_fits(meldable: Ints) -> tuple[Ints, Ints]:
    """Pairs, in order, of eleven faces and a meldable part of them that is in no larger one."""
    tables = []
    sizes = codes.count(meldable)
    for code, size in zip(meldable.tolist(), sizes.tolist(), strict=True):
        larger = meldable[np.searchsorted(sizes, size + 1) :]
        additions = larger[codes.contains(larger, code)] - code
        # Keeping nothing is no option, so the empty set needs no pairs.
        others = _rolls(FACES, DICE - size)[0] if size else meldable[:0]
        while len(additions) and len(others):
            others = others[~codes.contains(others, additions[0])]
            additions = additions[~codes.contains(additions, additions[0])]
        tables.append(code + others)
    fits = np.repeat(np.arange(len(tables)), [len(each) for each in tables])
    joined = np.concatenate(tables)
    order = np.argsort(joined, kind="stable")
    return joined[order], fits[order]


@cache
def _rolls(faces: range, dice: int) -> tuple[Ints, Ints]:
    """Each set of faces that these dice can show, and the number of rolls that show it."""
    rolls = list(combinations_with_replacement(faces, dice))
    ways = [factorial(dice) // prod(map(factorial, Counter(roll).values())) for roll in rolls]
    return np.array([codes.pack(roll) for roll in rolls]), np.array(ways)


def _spread(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Every number of every range, each with the index of its range."""
    lengths = ends - starts
    owner = np.repeat(np.arange(len(starts)), lengths)
    return owner, np.arange(len(owner)) + (ends - np.cumsum(lengths))[owner]
