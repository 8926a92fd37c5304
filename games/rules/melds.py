"""Which of the rolled dice can join the kept ones in Rummy Up.

Faces are read from low to high. All that matters about the faces already read is how many runs
are still open and how long each is, so a small automaton decides whether dice split into melds,
and walking it once lists every way to keep some of a roll.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product

from games.rules.pieces import RUMMY_DICE, Faces

FACES = range(2, 14)
MELD_SIZE = 3

Counts = tuple[int, ...]
"""How many dice show each of FACES."""
OpenRuns = frozenset[tuple[int, int, int]]
"""Each possible number of open runs of one die, of two, and of three or more."""

_NO_RUNS: OpenRuns = frozenset({(0, 0, 0)})


def is_meldable(faces: Iterable[int]) -> bool:
    """Whether these faces split wholly into groups and runs."""
    runs = _NO_RUNS
    for count in _counts(faces):
        runs = _advance(runs, count)
    return bool(_advance(runs, 0))


def find_options(kept: Faces, rolled: Faces) -> list[tuple[int, ...]]:
    """Every option, as ascending die ids, in order. No option means a bust.

    Options that differ only by dice of the same level and face appear once, with the lowest ids.
    """
    showing: dict[int, tuple[list[int], list[int]]] = {}
    for die, face in sorted(rolled.items()):
        basic, advanced = showing.setdefault(face, ([], []))
        (basic if RUMMY_DICE[die].level == "basic" else advanced).append(die)
    options = []
    for taken in _largest_fits(_counts(kept.values()), _counts(rolled.values())):
        ways = [
            _pick(count, *showing[face]) for face, count in zip(FACES, taken, strict=True) if count
        ]
        options += [tuple(sorted(die for dice in way for die in dice)) for way in product(*ways)]
    return sorted(options)


def is_option(kept: Faces, rolled: Faces, dice: Iterable[int]) -> bool:
    """Whether these rolled dice may be kept, whichever of equal dice were picked."""
    taken = _counts(rolled[die] for die in dice)
    return taken in _largest_fits(_counts(kept.values()), _counts(rolled.values()))


def split_melds(faces: Faces) -> list[tuple[int, ...]]:
    """One way to lay out meldable dice, as the die ids of each meld, lowest faces first."""
    if not is_meldable(faces.values()):
        raise ValueError("These dice do not split into melds.")
    left = sorted(faces, key=lambda die: (faces[die], die))
    melds = []
    while left:
        meld = next(
            meld
            for meld in _melds_with_lowest(left, faces)
            if is_meldable(faces[die] for die in left if die not in meld)
        )
        melds.append(meld)
        left = [die for die in left if die not in meld]
    return melds


def _melds_with_lowest(dice: list[int], faces: Faces) -> Iterator[tuple[int, ...]]:
    group = [die for die in dice if faces[die] == faces[dice[0]]]
    run = [dice[0]]
    for die in dice:
        if faces[die] == faces[run[-1]] + 1:
            run.append(die)
    for longest in group, run:
        for size in range(len(longest), MELD_SIZE - 1, -1):
            yield tuple(longest[:size])


def _counts(faces: Iterable[int]) -> Counts:
    seen = Counter(faces)
    counts = tuple([seen.pop(face, 0) for face in FACES])
    if seen:
        raise ValueError(f"No die shows {next(iter(seen))!r}.")
    return counts


def _pick(count: int, basic: list[int], advanced: list[int]) -> list[list[int]]:
    return [
        basic[:some] + advanced[: count - some]
        for some in range(max(0, count - len(advanced)), min(count, len(basic)) + 1)
    ]


@cache
def _advance(runs: OpenRuns, count: int) -> OpenRuns:
    """The open runs after a face that `count` dice show. Empty when nothing can work."""
    after = set()
    for ones, twos, longer in runs:
        # Short runs must go on; long ones may; the rest start runs or make one group.
        spare = count - ones - twos
        for extended in range(min(longer, spare) + 1):
            for started in range(spare - extended + 1):
                grouped = spare - extended - started
                if grouped == 0 or grouped >= MELD_SIZE:
                    after.add((started, ones, twos + extended))
    return frozenset(after)


# A roll is judged, shown and then kept from, so the same question comes three times in a row.
@lru_cache(maxsize=4096)
def _largest_fits(kept: Counts, rolled: Counts) -> tuple[Counts, ...]:
    paths: list[tuple[Counts, OpenRuns]] = [((), _NO_RUNS)]
    for have, offered in zip(kept, rolled, strict=True):
        paths = [
            ((*taken, count), after)
            for taken, runs in paths
            for count in range(offered + 1)
            if (after := _advance(runs, have + count))
        ]
    fits = [taken for taken, runs in paths if any(taken) and _advance(runs, 0)]
    largest: list[Counts] = []
    for taken in sorted(fits, key=sum, reverse=True):
        if not any(all(map(int.__le__, taken, larger)) for larger in largest):
            largest.append(taken)
    return tuple(largest)
