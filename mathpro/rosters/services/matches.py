"""Which of the school's pupils each row of a file is. Pure: it is given the pupils to choose from.

Taking one child for another hands over their card and their games, so names decide only where
they leave no doubt.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from mathpro.rosters.readers.entries import BadRoster, Entry, Namesakes, Warnings, quote

_APOSTROPHES = str.maketrans("\u2018\u2019\u02bc`\xb4", "'''''")


@dataclass(frozen=True, slots=True)
class Known:
    """A pupil whom the school has already."""

    name: str
    student_id: str
    classroom: str


def name_key(name: str) -> str:
    return (name if name.isascii() else name.translate(_APOSTROPHES)).casefold()


def _words(name: str) -> frozenset[str]:
    """A name less its accents, punctuation and order."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return frozenset("".join(filter(str.isalnum, word)) for word in letters.split())


def _loose_id(student_id: str) -> str:
    """What is left of an id after a spreadsheet has had it."""
    return student_id.lstrip("0").casefold()


def match(
    entries: Sequence[Entry],
    known: Sequence[Known],
    warnings: Warnings,
    namesakes: Namesakes | None = None,
) -> list[int | None]:
    """For each entry, its index in `known`, or None for a new pupil.

    Classes must be spelt alike on both sides, and `known` be oldest first.
    """
    return _Matcher(entries, known, warnings, namesakes).run()


class _Matcher:
    """Entries and pupils are handled by their indexes, as `row` and `pupil`."""

    def __init__(
        self,
        entries: Sequence[Entry],
        known: Sequence[Known],
        warnings: Warnings,
        namesakes: Namesakes | None,
    ) -> None:
        self.entries, self.known = entries, known
        self.warnings, self.namesakes = warnings, namesakes
        self.row_names = [name_key(entry.name) for entry in entries]
        self.pupil_names = [name_key(pupil.name) for pupil in known]
        self.matches: list[int | None] = [None] * len(entries)
        self.taken: set[int] = set()

    def run(self) -> list[int | None]:
        self._by_id()
        self._by_damaged_id()
        self._count_classes()
        groups: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for row in self._open_rows():
            groups[self.row_names[row]][0].append(row)
        for pupil, name in enumerate(self.pupil_names):
            if name in groups and pupil not in self.taken:
                groups[name][1].append(pupil)
        for rows, pupils in groups.values():
            if pupils:
                self._by_name(rows, pupils)
        self._warn_of_likenesses()
        return self.matches

    def _open_rows(self) -> list[int]:
        return [row for row, pupil in enumerate(self.matches) if pupil is None]

    def _pair(self, row: int, pupil: int) -> None:
        self.matches[row] = pupil
        self.taken.add(pupil)

    def _warn(self, row: int, message: str) -> None:
        self.warnings.add(self.entries[row].place, message)

    def _doubt(self, row: int, cause: str) -> BadRoster:
        return BadRoster(cause, self.entries[row].place, code="ambiguous_pupil")

    def _by_id(self) -> None:
        by_id = {pupil.student_id: at for at, pupil in enumerate(self.known) if pupil.student_id}
        renamed = []
        for row, entry in enumerate(self.entries):
            if (pupil := by_id.get(entry.student_id)) is not None:
                self._pair(row, pupil)
                if self.row_names[row] != self.pupil_names[pupil]:
                    renamed.append((row, pupil))
        self._check_renames(renamed)

    def _check_renames(self, renamed: list[tuple[int, int]]) -> None:
        """A column that was sorted alone, or that only numbers the rows, gives away others' ids."""
        listed = set(self.row_names)
        new_names = {self.row_names[row] for row, _ in renamed}
        strangers = {
            row
            for row, pupil in renamed
            if _words(self.known[pupil].name).isdisjoint(_words(self.entries[row].name))
        }
        too_many = len(strangers) > max(1, len(self.taken) // 2)
        for row, pupil in renamed:
            entry, old = self.entries[row], self.pupil_names[pupil]
            owner = f"The id {quote(entry.student_id)} belongs to {quote(self.known[pupil].name)}"
            if old in new_names or (row in strangers and (too_many or old in listed)):
                raise self._doubt(
                    row,
                    f"{owner}, not {quote(entry.name)}. Check the column of ids, "
                    "or leave it out with `columns`.",
                )
            if row in strangers:
                self._warn(row, f"{owner}, who is renamed {quote(entry.name)}.")

    def _by_damaged_id(self) -> None:
        near = {
            (_loose_id(pupil.student_id), self.pupil_names[at]): at
            for at, pupil in enumerate(self.known)
            if pupil.student_id and at not in self.taken
        }
        for row in self._open_rows():
            id = self.entries[row].student_id
            if id and (pupil := near.pop((_loose_id(id), self.row_names[row]), None)) is not None:
                self._pair(row, pupil)
                self._warn(
                    row,
                    f"The id {quote(id)} was taken to be {quote(self.known[pupil].student_id)}, "
                    "as the name is the same. Spreadsheets drop leading zeros.",
                )

    def _count_classes(self) -> None:
        """How much of each class the file accounts for, and how much of its own list is new."""
        listed, held = set(self.row_names), set(self.pupil_names)
        placed = {(self.row_names[at], row.classroom) for at, row in enumerate(self.entries)}
        # Each tally is the number for, less the number against.
        self.accounted: Counter[str] = Counter()
        self.staying: Counter[str] = Counter()
        self.fresh: Counter[str] = Counter()
        for at, pupil in enumerate(self.known):
            name = self.pupil_names[at]
            self.accounted[pupil.classroom] += 1 if at in self.taken or name in listed else -1
            self.staying[pupil.classroom] += 1 if (name, pupil.classroom) in placed else -1
        for at, entry in enumerate(self.entries):
            is_new = self.matches[at] is None and self.row_names[at] not in held
            self.fresh[entry.classroom] += 1 if is_new else -1

    def _by_name(self, rows: list[int], pupils: list[int]) -> None:
        """Match the rows and pupils of one name: first those who stay put, then the rest."""
        classes: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for row in rows:
            classes[self.entries[row].classroom][0].append(row)
        for pupil in pupils:
            classes[self.known[pupil].classroom][1].append(pupil)
        stayed = {name for name, both in classes.items() if self._pair_in_order(*both)}
        rows, pupils = self._left(rows, pupils)
        if not (rows and pupils):
            return
        unplaced = [row for row in rows if not self.entries[row].classroom]
        identified = [row for row in unplaced if self.entries[row].student_id]
        homes = {self.known[at].classroom for at in pupils if not self.known[at].student_id}
        if identified and len(homes) > 1:
            raise self._which(identified[0])
        self._pair_in_order(unplaced, pupils)
        rows, pupils = self._left(rows, pupils)
        if rows and pupils:
            self._across_classes(rows, pupils, stayed)

    def _left(self, rows: list[int], pupils: list[int]) -> tuple[list[int], list[int]]:
        """Those who could still be matched. Two different ids are two different pupils."""
        rows = [row for row in rows if self.matches[row] is None]
        pupils = [pupil for pupil in pupils if pupil not in self.taken]
        if all(self.known[pupil].student_id for pupil in pupils):
            rows = [row for row in rows if not self.entries[row].student_id]
        if all(self.entries[row].student_id for row in rows):
            pupils = [pupil for pupil in pupils if not self.known[pupil].student_id]
        return rows, pupils

    def _pair_in_order(self, rows: list[int], pupils: list[int]) -> bool:
        """Nothing tells these namesakes apart but the order in which they were first listed."""
        with_id = [row for row in rows if self.entries[row].student_id]
        lacking = [pupil for pupil in pupils if not self.known[pupil].student_id]
        for row, pupil in zip(with_id, lacking, strict=False):
            self._pair(row, pupil)
            if len(lacking) > 1 or len(with_id) > 1:
                self._warn(row, "Pupils of this name were given their ids in order. Check them.")
        without = [row for row in rows if not self.entries[row].student_id]
        free = [pupil for pupil in pupils if pupil not in self.taken]
        for row, pupil in zip(without, free, strict=False):
            self._pair(row, pupil)
        return any(pupil in self.taken for pupil in pupils)

    def _across_classes(self, rows: list[int], pupils: list[int], stayed: set[str]) -> None:
        # A pupil has left their class if the file lists most of it, and has them somewhere else.
        movers = [
            pupil
            for pupil in pupils
            if not self.known[pupil].classroom or self.accounted[self.known[pupil].classroom] > 0
        ]
        if not movers and self.namesakes is Namesakes.MOVE:
            movers = pupils
        rows, movers = self._left(rows, movers) if movers else (rows, [])
        if not movers:
            # In a list that is mostly of new pupils, one more is no surprise.
            doubtful = [row for row in rows if self.fresh[self.entries[row].classroom] < 0]
            if doubtful and self.namesakes is None:
                raise self._doubt(
                    doubtful[0],
                    f"{quote(self.entries[doubtful[0]].name)} may have moved from "
                    f"{quote(self.known[pupils[0]].classroom)}, or be a new pupil of that name. "
                    'Add ids, list both classes in full, or set `namesakes` to "move" or "add".',
                )
            return
        origins = {self.known[pupil].classroom for pupil in movers}
        destinations = {self.entries[row].classroom for row in rows}
        # When a whole class moves up, a namesake who seems to stay in it has in fact just arrived.
        muddled = any(name in origins or self.staying[name] < 0 for name in stayed)
        if len(destinations) == 1 and len(rows) >= len(movers) and not muddled:
            self._pair_in_order(rows, movers)
        elif self.namesakes is not Namesakes.ADD:
            raise self._which(rows[0])

    def _which(self, row: int) -> BadRoster:
        return self._doubt(
            row,
            f"More than one pupil is called {quote(self.entries[row].name)}, and the file does "
            "not show which is which. Put them in their classes by hand, then import it again.",
        )

    def _warn_of_likenesses(self) -> None:
        """A pupil is never doubled in silence."""
        rows = self._open_rows()
        if not rows:
            return
        absent = {
            _words(pupil.name): pupil for at, pupil in enumerate(self.known) if at not in self.taken
        }
        ids = {_loose_id(pupil.student_id): pupil.student_id for pupil in self.known}
        for row in rows:
            entry = self.entries[row]
            id = entry.student_id
            if id and (like := ids.setdefault(_loose_id(id), id)) and like != id:
                self._warn(
                    row, f"{quote(id)} is a new pupil, though another has the id {quote(like)}."
                )
            elif absent and (other := absent.get(_words(entry.name))):
                where = f" in {quote(other.classroom)}" if other.classroom else ""
                self._warn(
                    row, f"This is a new pupil, though there is a {quote(other.name)}{where}."
                )
