"""Decides which of the school's pupils each row of a file is, without touching the database.

A wrong match gives one child another's card and games, so a name decides only when it leaves no
doubt. Ids are tried first, then ids that have lost their zeros, and then names.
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
    """The words of a name, ignoring their case, accents, punctuation and order."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return frozenset("".join(filter(str.isalnum, word)) for word in letters.split())


def _loose_id(student_id: str) -> str:
    """The id without its case and the leading zeros that a spreadsheet may have dropped."""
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
        """Refuse ids that seem to have changed hands, as when their column was sorted alone."""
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
        """Take three votes for each class, each stored as the number for less the number against.

        `accounted`: are its pupils anywhere in the file? `staying`: are they listed in the same
        class? `fresh`: are the rows listed in it new to the school?
        """
        listed, held = set(self.row_names), set(self.pupil_names)
        placed = {(self.row_names[at], row.classroom) for at, row in enumerate(self.entries)}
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
        rows, pupils = self._unmatched(rows, pupils)
        if not (rows and pupils):
            return
        unplaced = [row for row in rows if not self.entries[row].classroom]
        identified = [row for row in unplaced if self.entries[row].student_id]
        homes = {self.known[at].classroom for at in pupils if not self.known[at].student_id}
        if identified and len(homes) > 1:
            raise self._cannot_tell_apart(identified[0])
        self._pair_in_order(unplaced, pupils)
        rows, pupils = self._unmatched(rows, pupils)
        if rows and pupils:
            self._across_classes(rows, pupils, stayed)

    def _unmatched(self, rows: list[int], pupils: list[int]) -> tuple[list[int], list[int]]:
        """The rows and pupils that could still match. Two that both have ids cannot."""
        rows = [row for row in rows if self.matches[row] is None]
        pupils = [pupil for pupil in pupils if pupil not in self.taken]
        if all(self.known[pupil].student_id for pupil in pupils):
            rows = [row for row in rows if not self.entries[row].student_id]
        if all(self.entries[row].student_id for row in rows):
            pupils = [pupil for pupil in pupils if not self.known[pupil].student_id]
        return rows, pupils

    def _pair_in_order(self, rows: list[int], pupils: list[int]) -> bool:
        """Pair namesakes in the order that they were first listed. True if any pupil is paired."""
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
        """Decide whether these rows are pupils who have changed class, or new namesakes."""
        # A pupil has left their class if the file lists most of it, and has them somewhere else.
        movers = [
            pupil
            for pupil in pupils
            if not self.known[pupil].classroom or self.accounted[self.known[pupil].classroom] > 0
        ]
        if not movers and self.namesakes is Namesakes.MOVE:
            movers = pupils
        rows, movers = self._unmatched(rows, movers) if movers else (rows, [])
        if not movers:
            # If most of the row's class is new to the school, the row is taken to be new too.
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
            raise self._cannot_tell_apart(rows[0])

    def _cannot_tell_apart(self, row: int) -> BadRoster:
        return self._doubt(
            row,
            f"More than one pupil is called {quote(self.entries[row].name)}, and the file does "
            "not show which is which. Put them in their classes by hand, then import it again.",
        )

    def _warn_of_likenesses(self) -> None:
        """Warn of each new pupil whose id or name is nearly that of another."""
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
