"""Decides which of the school's pupils each row of a file is, without touching the database.

A wrong match gives one child another's card and games, so a name decides only when it leaves no
doubt. Ids are tried first, then ids that have lost their zeros, and then names.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mathpro.rosters.readers.entries import BadChoice, Entry, Namesakes, Warnings, quote
from mathpro.rosters.services.flows import Flows, Listed
from mathpro.rosters.services.ids import IdMatcher
from mathpro.rosters.services.known import Known, loose_id, name_words

_SETTLE = "Say who has left with `leave`, or who the row is with `matches`."


class Doubt(NamedTuple):
    """A row and the pupils that it could be. With a `question`, the import cannot go ahead."""

    row: int
    pupils: list[int]
    question: str = ""


_Groups = dict[str, list[int]]


def _spelling(person: Entry | Known) -> tuple[str, str]:
    return person.name, person.first_name


def match(
    entries: Sequence[Entry],
    known: Sequence[Known],
    warnings: Warnings,
    namesakes: Namesakes | None,
    settled: Mapping[int, int | None],
) -> tuple[list[int | None], list[Doubt]]:
    """For each entry, its index in `known`, or None for a new pupil; and the rows in doubt.

    `settled` holds the uploader's own answers, in the same terms. Classes must be spelt alike on
    both sides, and `known` be oldest first.
    """
    matcher = _Matcher(entries, known, warnings, namesakes)
    matcher.run(settled)
    return matcher.matches, [matcher.doubts[row] for row in sorted(matcher.doubts)]


class _Matcher(IdMatcher):
    """Goes on to match by name the rows that ids leave open."""

    def __init__(
        self,
        entries: Sequence[Entry],
        known: Sequence[Known],
        warnings: Warnings,
        namesakes: Namesakes | None,
    ) -> None:
        super().__init__(entries, known, warnings)
        self.namesakes = namesakes
        self.doubts: dict[int, Doubt] = {}
        # The enrolled pupils of the name that is being matched.
        self.candidates: list[int] = []

    def run(self, settled: Mapping[int, int | None]) -> None:
        self.match_ids()
        self._by_answer(settled)
        enrolled = {
            at: Listed(self.pupil_names[at], pupil.classroom)
            for at, pupil in enumerate(self.known)
            if not pupil.has_left
        }
        listed = [Listed(self.row_names[at], row.classroom) for at, row in enumerate(self.entries)]
        self.flows = Flows(listed, enrolled, self.matches)
        groups: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for row in self._open_rows():
            groups[self.row_names[row]][0].append(row)
        for pupil, (name, _) in enrolled.items():
            if name in groups and pupil not in self.taken:
                groups[name][1].append(pupil)
        for rows, self.candidates in groups.values():
            if self.candidates:
                self._by_name([row for row in rows if row not in settled], self.candidates)
                # A row that was said to be new is in its class by the time the file is repeated.
                self._pair_within_classes([row for row in rows if row in settled], self.candidates)
        self._warn_of_likenesses()

    def _warn_of_doubt(self, row: int, message: str) -> None:
        if row not in self.doubts:
            self.doubts[row] = Doubt(row, self.candidates)
            self._warn(row, message)

    def _ask(self, rows: list[int], question: str = "") -> None:
        question = question or (
            f"More than one pupil is called {quote(self.entries[rows[0]].name)}, and the file does "
            f"not show which is which. {_SETTLE}"
        )
        for row in rows:
            self.doubts[row] = Doubt(row, self.candidates, question)

    def _ask_if_moved(self, row: int, pupil: int) -> None:
        self._ask(
            [row],
            f"{quote(self.entries[row].name)} may be the pupil in "
            f"{quote(self.known[pupil].classroom)}, or a new pupil of that name. "
            f'{_SETTLE} Or set `namesakes` to "move" or "add".',
        )

    def _by_answer(self, settled: Mapping[int, int | None]) -> None:
        for row, pupil in settled.items():
            if pupil is None or self.matches[row] == pupil:
                continue
            rows, pupils = self._unmatched([row], [pupil])
            is_namesake = self.row_names[row] == self.pupil_names[pupil]
            if not (rows and pupils and is_namesake) or self.known[pupil].has_left:
                cause = (
                    "Choose an enrolled pupil of this name, who has no other id and no other row."
                )
                raise BadChoice("matches", self.entries[row].place.says(cause))
            self._pair(row, pupil)

    def _by_name(self, rows: list[int], pupils: list[int]) -> None:
        """Match one name's rows: those who move with their class, those who stay, then the rest."""
        rows, pupils = self._unmatched(rows, pupils)
        if not (rows and pupils):
            return
        is_moving = self._is_moving(rows, pupils)
        if is_moving and not self._with_classmates(rows, pupils):
            self._ask(rows)
            return
        stayed = self._pair_within_classes(rows, pupils)
        self._without_class(*self._unmatched(rows, pupils))
        self._across_classes(*self._unmatched(rows, pupils), stayed)
        unlisted = {self.known[pupil].classroom for pupil in pupils if pupil not in self.taken}
        # A namesake in a class that the file does not cover is no reason for doubt.
        covered = unlisted & self.flows.listed_classes
        is_any_missing = any(self.flows.accounted[name] > 0 for name in covered)
        for row in rows:
            if (pupil := self.matches[row]) is not None:
                # One who seems to stay put could always be a namesake who has moved in.
                stays = self.known[pupil].classroom == self.entries[row].classroom
                may_be_them = bool(covered) if stays else is_any_missing and not is_moving
                self._check(row, pupil, unlisted, is_any_missing=may_be_them)
        # If one row has the wrong pupil, so may its twin, and another may not be new after all.
        if doubt := next((self.doubts[row] for row in rows if row in self.doubts), None):
            for row in rows:
                is_twin = self.entries[row].classroom == self.entries[doubt.row].classroom
                if self.matches[row] is None or is_twin:
                    self.doubts.setdefault(row, Doubt(row, self.candidates, doubt.question))

    def _by_class(self, rows: list[int], pupils: list[int]) -> tuple[_Groups, _Groups]:
        listed: _Groups = {}
        held: _Groups = {}
        for row in rows:
            listed.setdefault(self.entries[row].classroom, []).append(row)
        for pupil in pupils:
            held.setdefault(self.known[pupil].classroom, []).append(pupil)
        return listed, held

    def _is_moving(self, rows: list[int], pupils: list[int]) -> bool:
        """Whether there are namesakes to tell apart, and a class of theirs is on the move."""
        if len(rows) == len(pupils) == 1:
            return False
        listed, held = self._by_class(rows, pupils)
        if all(len(listed.get(name, ())) == len(held[name]) for name in held):
            return any(map(self.flows.has_turned_over, held))
        return any(self.flows.ends_of(name) != {name} for name in held if name)

    def _with_classmates(self, rows: list[int], pupils: list[int]) -> bool:
        """Pair pupils with the rows where their classmates went. False if that leaves a choice."""
        listed, held = self._by_class(rows, pupils)
        if self.namesakes is Namesakes.ADD and listed.keys().isdisjoint(held):
            return True
        origins: dict[str, str] = {}
        for old in filter(None, held):
            ends = self.flows.ends_of(old)
            for new in listed.keys() - {""} if ends is None else ends & listed.keys():
                if new in origins or old in origins.values() or len(listed[new]) < len(held[old]):
                    return False
                origins[new] = old
        for new, old in origins.items():
            self._pair_in_order(listed[new], held[old])
        rows, pupils = self._unmatched(rows, pupils)
        listed, held = self._by_class(rows, pupils)
        rivals = [name for name in held if name in listed or self.flows.accounted[name] > 0]
        return len(rivals) < 2 or listed.keys() <= {""}

    def _pair_within_classes(self, rows: list[int], pupils: list[int]) -> set[str]:
        """Give the classes in which somebody stays."""
        listed, held = self._by_class(*self._unmatched(rows, pupils))
        return {name for name in listed if self._pair_in_order(listed[name], held.get(name, []))}

    def _without_class(self, rows: list[int], pupils: list[int]) -> None:
        unplaced = [row for row in rows if not self.entries[row].classroom]
        identified = [row for row in unplaced if self.entries[row].student_id]
        homes = {self.known[at].classroom for at in pupils if not self.known[at].student_id}
        if identified and len(homes) > 1:
            self._ask(identified)
        else:
            self._pair_in_order(unplaced, pupils)

    def _check(self, row: int, pupil: int, unlisted: set[str], *, is_any_missing: bool) -> None:
        """Question a match by name that could be wrong. `unlisted` holds its namesakes' classes."""
        old, new = self.known[pupil].classroom, self.entries[row].classroom
        if old != new and new in unlisted and self.namesakes is not Namesakes.MOVE:
            # Two of one name would share a class, and no later file could tell which had left.
            self._ask([row])
        elif self.flows.parts_from_classmates(pupil, old, new):
            is_likely_new = self.flows.fresh[new] > 0 and self.flows.has_moved_on(old)
            if is_likely_new and self.namesakes is None:
                self._ask_if_moved(row, pupil)
            elif is_likely_new and self.namesakes is Namesakes.ADD and old != new:
                self.matches[row] = None
                self.taken.remove(pupil)
            else:
                self._warn_of_doubt(
                    row,
                    f"This was taken to be the pupil in {quote(old)}, though most of their "
                    f"classmates are not in {quote(new)}.",
                )
        elif is_any_missing or new in unlisted or (unlisted and not new):
            message = "Another pupil of this name is not listed. Check which of them this is."
            self._warn_of_doubt(row, message)
        elif new not in ("", old) and self._has_twin(pupil):
            self._warn_of_doubt(row, "Pupils of this name were moved in order. Check them.")
        elif new != old and len(self.candidates) > 1 and self.flows.is_thinly_traced(old):
            self._warn_of_doubt(row, f"This was taken to be the pupil in {quote(old)}. Check it.")

    def _has_twin(self, pupil: int) -> bool:
        """Whether a namesake shares their class. Only the first few are looked at, to stay fast."""
        classroom = self.known[pupil].classroom
        return any(
            at != pupil and self.known[at].classroom == classroom for at in self.candidates[:50]
        )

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
        # One Mary Ann Lee may have the surname Lee, and another Ann Lee. Each keeps their own.
        by_row = sorted(without, key=lambda row: _spelling(self.entries[row]))
        by_pupil = sorted(free, key=lambda pupil: _spelling(self.known[pupil]))
        spellings = [_spelling(self.entries[row]) for row in by_row]
        if spellings == [_spelling(self.known[pupil]) for pupil in by_pupil]:
            without, free = by_row, by_pupil
        for row, pupil in zip(without, free, strict=False):
            self._pair(row, pupil)
        return any(pupil in self.taken for pupil in pupils)

    def _across_classes(self, rows: list[int], pupils: list[int], stayed: set[str]) -> None:
        """Decide whether these rows are pupils who have changed class, or new namesakes."""
        rows = [row for row in rows if row not in self.doubts]
        if not (rows and pupils):
            return
        flows = self.flows
        # A pupil has left their class if the file lists most of it, and has them somewhere else.
        movers = [
            pupil
            for pupil in pupils
            if not self.known[pupil].classroom or flows.accounted[self.known[pupil].classroom] > 0
        ]
        if not movers and self.namesakes is Namesakes.MOVE:
            movers = pupils
        rows, movers = self._unmatched(rows, movers) if movers else (rows, [])
        if not movers:
            # If most of the row's class is new to the school, the row is taken to be new too.
            doubtful = [row for row in rows if flows.fresh[self.entries[row].classroom] < 0]
            for row in doubtful if self.namesakes is None else ():
                self._ask_if_moved(row, pupils[0])
            return
        origins = {self.known[pupil].classroom for pupil in movers}
        destinations = {self.entries[row].classroom for row in rows}
        # When a whole class moves up, a namesake who seems to stay in it has in fact just arrived.
        muddled = any(name in origins or flows.staying[name] < 0 for name in stayed)
        if len(destinations) == 1 and len(rows) >= len(movers) and not muddled:
            self._pair_in_order(rows, movers)
        elif self.namesakes is not Namesakes.ADD:
            self._ask(rows)

    def _warn_of_likenesses(self) -> None:
        """Warn of each new pupil whose id or name is nearly that of another."""
        rows = self._open_rows()
        if not rows:
            return
        absent = {
            name_words(pupil.name): pupil
            for at, pupil in enumerate(self.known)
            if at not in self.taken
        }
        ids = {loose_id(pupil.student_id): pupil.student_id for pupil in self.known}
        for row in rows:
            entry = self.entries[row]
            id = entry.student_id
            if id and (like := ids.setdefault(loose_id(id), id)) and like != id:
                self._warn(
                    row, f"{quote(id)} is a new pupil, though another has the id {quote(like)}."
                )
            elif absent and (other := absent.get(name_words(entry.name))):
                where = f" in {quote(other.classroom)}" if other.classroom else ""
                where += " who has left" if other.has_left else ""
                self._warn(
                    row, f"This is a new pupil, though there is a {quote(other.name)}{where}."
                )
