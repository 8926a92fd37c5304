"""Where each class has gone, judged by those of its pupils whose rows are beyond doubt.

In September a class's name passes to the year below. So a row in 5A is less likely to be the pupil
of that name in 5A than the one whose classmates are now there.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

# A class is taken to have gone wherever at least one in this many of its pupils went.
_SHARE = 5
# Fewer pupils than this may all go one way by chance, though their class was split.
_ENOUGH = 4


class Listed(NamedTuple):
    """A row or an enrolled pupil. Namesakes have the same `name`."""

    name: str
    classroom: str


def _by_class(people: Iterable[Listed]) -> dict[str, Counter[str]]:
    names: dict[str, Counter[str]] = defaultdict(Counter)
    for name, classroom in people:
        names[classroom][name] += 1
    return names


class Flows:
    """Three of these are votes for each class, stored as the number for less the number against.

    `accounted`: are its pupils anywhere in the file? `staying`: are they listed in the same class?
    `fresh`: are the rows listed in it new to the school?
    """

    def __init__(
        self, rows: Sequence[Listed], pupils: dict[int, Listed], matches: Sequence[int | None]
    ) -> None:
        """`matches` gives the pupil, if any, that each row is already known to be."""
        taken, placed = set(matches), set(rows)
        listed = Counter(row.name for row, at in zip(rows, matches, strict=True) if at is None)
        waiting: dict[str, list[int]] = defaultdict(list)
        self.accounted: Counter[str] = Counter()
        self.staying: Counter[str] = Counter()
        self.fresh: Counter[str] = Counter()
        self._sizes = Counter(pupil.classroom for pupil in pupils.values())
        self._names, self._row_names = _by_class(pupils.values()), _by_class(rows)
        self._overlaps: dict[tuple[str, str], int] = {}
        self.listed_classes = {row.classroom for row in rows}
        for at, pupil in pupils.items():
            is_listed = at in taken or pupil.name in listed
            self.accounted[pupil.classroom] += 1 if is_listed else -1
            self.staying[pupil.classroom] += 1 if pupil in placed else -1
            if at not in taken:
                waiting[pupil.name].append(at)
        self._went: dict[str, Counter[str]] = defaultdict(Counter)
        self._joined: Counter[str] = Counter()
        self._voters: set[int] = set()
        for row, match in zip(rows, matches, strict=True):
            namesakes = waiting.get(row.name, []) if match is None else [match]
            self.fresh[row.classroom] += -1 if namesakes else 1
            if not namesakes:
                self._joined[row.classroom] += 1
            elif len(namesakes) == 1 and (match is not None or listed[row.name] == 1):
                [at] = namesakes
                if at in pupils and row.classroom and (old := pupils[at].classroom):
                    self._vote(at, old, row.classroom, is_sure=match is not None)
        self._ends: dict[str, set[str] | None] = {}

    def _vote(self, pupil: int, old: str, new: str, *, is_sure: bool) -> None:
        # One name from a class that the file otherwise lacks may well be a new child's.
        if is_sure or old == new or self.accounted[old] > 0:
            self._voters.add(pupil)
            self._went[old][new] += 1
            self._joined[new] += old != new

    def has_turned_over(self, classroom: str) -> bool:
        """Whether the class's name now stands for other children."""
        stayed = self._went[classroom][classroom]
        moved = self._went[classroom].total() - stayed
        is_replaced = self.staying[classroom] < 0 and moved + self._joined[classroom] > stayed
        return bool(classroom) and (is_replaced or moved > stayed + 1)

    def has_moved_on(self, classroom: str) -> bool:
        return self.has_turned_over(classroom) and self.accounted[classroom] > 0

    def is_thinly_traced(self, classroom: str) -> bool:
        return self.has_turned_over(classroom) and self._went[classroom].total() < _ENOUGH

    def ends_of(self, classroom: str) -> set[str] | None:
        """The classes in which this one's pupils are to be expected, or None if nothing tells."""
        if classroom not in self._ends:
            went = self._went[classroom]
            total = went.total()
            ends = {new for new, count in went.items() if count * _SHARE >= total}
            if not self.has_turned_over(classroom):
                ends.add(classroom)
            has_left = not went and self.accounted[classroom] < 0
            self._ends[classroom] = ends if ends or has_left else None
        return self._ends[classroom]

    def parts_from_classmates(self, pupil: int, old: str, new: str) -> bool:
        """Whether putting the pupil in `new` goes against what the rest of their class did."""
        if not (new and self.has_turned_over(old)):
            return False
        own = pupil in self._voters
        along, others = self._went[old][new] - own, self._went[old].total() - own
        # A few newcomers are bound to share names with a class that has left. So a class counts as
        # having moved only if it is nearly all listed, or half of it is listed together.
        size = self._sizes[old]
        is_nearly_all_listed = 2 * self.accounted[old] > size and self.fresh[new] < 0
        if not is_nearly_all_listed and 2 * (self._listed_in(old, new) - 1) < size - 1:
            return True
        return along * _SHARE < others if others else old == new

    def _listed_in(self, old: str, new: str) -> int:
        """How many of one class's names are among the rows of another."""
        if (old, new) not in self._overlaps:
            fewer, more = sorted((self._names[old], self._row_names[new]), key=len)
            self._overlaps[old, new] = (fewer & more).total()
        return self._overlaps[old, new]
