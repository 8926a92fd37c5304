"""Matching a file's rows to pupils by id, which comes before any match by name."""

from collections.abc import Sequence

from mathpro.rosters.readers.entries import BadRoster, Entry, Warnings, quote
from mathpro.rosters.services.known import Known, loose_id, name_key, name_words


class IdMatcher:
    """Entries and pupils are handled by their indexes, as `row` and `pupil`."""

    def __init__(
        self, entries: Sequence[Entry], known: Sequence[Known], warnings: Warnings
    ) -> None:
        self.entries, self.known, self.warnings = entries, known, warnings
        self.row_names = [name_key(entry.name) for entry in entries]
        self.pupil_names = [name_key(pupil.name) for pupil in known]
        self.matches: list[int | None] = [None] * len(entries)
        self.taken: set[int] = set()

    def match_ids(self) -> None:
        self._by_id()
        self._by_damaged_id()

    def _open_rows(self) -> list[int]:
        return [row for row, pupil in enumerate(self.matches) if pupil is None]

    def _pair(self, row: int, pupil: int) -> None:
        self.matches[row] = pupil
        self.taken.add(pupil)

    def _warn(self, row: int, message: str) -> None:
        self.warnings.add(self.entries[row].place, message)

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
            if name_words(self.known[pupil].name).isdisjoint(name_words(self.entries[row].name))
        }
        too_many = len(strangers) > max(1, len(self.taken) // 2)
        for row, pupil in renamed:
            entry, old = self.entries[row], self.pupil_names[pupil]
            owner = f"The id {quote(entry.student_id)} belongs to {quote(self.known[pupil].name)}"
            if old in new_names or (row in strangers and (too_many or old in listed)):
                raise BadRoster(
                    f"{owner}, not {quote(entry.name)}. Check the column of ids, "
                    "or leave it out with `columns`.",
                    entry.place,
                    code="ambiguous_pupil",
                )
            if row in strangers:
                self._warn(row, f"{owner}, who is renamed {quote(entry.name)}.")

    def _by_damaged_id(self) -> None:
        near = {
            (loose_id(pupil.student_id), self.pupil_names[at]): at
            for at, pupil in enumerate(self.known)
            if pupil.student_id and at not in self.taken
        }
        for row in self._open_rows():
            id = self.entries[row].student_id
            if id and (pupil := near.pop((loose_id(id), self.row_names[row]), None)) is not None:
                self._pair(row, pupil)
                self._warn(
                    row,
                    f"The id {quote(id)} was taken to be {quote(self.known[pupil].student_id)}, "
                    "as the name is the same. Spreadsheets drop leading zeros.",
                )
