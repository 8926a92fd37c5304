"""Finds the pupils under a header, among titles, notes and leftovers."""

import re
from collections.abc import Iterable, Mapping
from itertools import chain

from mathpro.rosters.readers import cells, headers, names, titles, vocabulary
from mathpro.rosters.readers.entries import BadRoster, Entry, Place, Roster, quote
from mathpro.rosters.readers.rows import Row, Sheet

MAX_IGNORED_COLUMNS = 1000
_NOT_PUPILS = set(headers.keys(vocabulary.NOT_PUPILS))
_LEFT = set(headers.keys(vocabulary.LEFT))
_SECTIONS = set(headers.keys(vocabulary.SECTIONS))
_NAME_FIELDS = ("first_name", "last_name", "name", "reversed_name")


class Table:
    """The rows under a header. A printed list repeats its titles and header on each page."""

    def __init__(
        self,
        sheet: Sheet,
        roster: Roster,
        columns: Mapping[str, str],
        above: list[Row],
        header: list[str],
    ) -> None:
        self.sheet, self.roster, self.columns = sheet, roster, columns
        self.heading = ""
        self.doubted_year = False
        self.titles: set[str] = set()
        self._use_header(header)
        for number, row in above:
            line = titles.line_of(row)
            self.heading = titles.class_heading(line) or self.heading
            self.titles.add(_without_numbers(line))
            is_aside = titles.is_note(line) or titles.is_title(line) or headers.meaning(line)
            if _count_filled(row) >= self.width and not is_aside:
                message = "This is above the header, so it was left out."
                roster.warnings.add(Place(number, sheet.name), message)

    def _use_header(self, row: list[str]) -> None:
        self.header = row
        self.words = set(filter(str.strip, row))
        self.width = _count_filled(row)
        self.layout = headers.find_layout(row, self.columns)
        self.name_columns = [
            self.layout[field][0] for field in _NAME_FIELDS if field in self.layout
        ]
        kept = [found for field, found in self.layout.items() if field not in ("role", "status")]
        used = set(chain.from_iterable(kept))
        self.section = self._find_section()
        if self.section is not None:
            used.add(self.section)
        self.last_used = max(used)
        for at, cell in enumerate(row):
            if at not in used and cell.strip():
                self._ignore(cell)

    def _find_section(self) -> int | None:
        """The index of a column such as "Section", whose A or B is a class only within a year."""
        if "classroom_name" not in self.layout or "classroom_name" in self.columns:
            return None
        words = [headers.key(cell[: headers.MAX_HEADER]) for cell in self.header]
        at = self.layout["classroom_name"][0]
        if words[at] in _SECTIONS:
            return at
        if words[at] in ("class", "classe"):
            return next((at for at, word in enumerate(words) if word in _SECTIONS), None)
        return None

    def _ignore(self, header: str) -> None:
        if len(self.roster.ignored_columns) < MAX_IGNORED_COLUMNS:
            self.roster.ignored_columns[titles.line_of([header])] = None

    def read(self, rows: Iterable[Row]) -> None:
        for number, row in rows:
            place = Place(number, self.sheet.name)
            if not (self._is_header(row) or self._is_aside(row, place)):
                self._read_pupil(row, place)

    def _is_header(self, row: list[str]) -> bool:
        """Whether the row is a header again. If so, it applies to the rows below."""
        if row == self.header:
            return True
        # A later page may order its columns differently. Rule out most rows cheaply first.
        named = [row[at] for at in self.name_columns if at < len(row)]
        if len(self.words.intersection(row)) < 2 and not any(map(headers.meaning, named)):
            return False
        layout = headers.find_layout(row, self.columns)
        # "Child" and "First" are surnames too, so one word of a header proves little.
        is_same = headers.key("".join(row)) == headers.key("".join(self.header))
        if not (headers.has_names(layout) and (is_same or len(layout) > 1)):
            return False
        self._use_header(row)
        return True

    def _is_aside(self, row: list[str], place: Place) -> bool:
        """Whether the row is a title, a note or a class heading. A heading is remembered."""
        filled = _count_filled(row)
        if filled > 3 and filled >= self.width and not row[0].startswith(("--", "==")):
            return False
        line = titles.line_of(row)
        is_short = filled < self.width or filled == 1
        if is_short and (heading := titles.class_heading(line)):
            self.heading = heading
            return True
        if is_short and _without_numbers(line) in self.titles:
            return True
        has_name = any(at < len(row) and row[at].strip() for at in self.name_columns)
        if filled == 1 and has_name and (heading := titles.bare_class(line)):
            self.heading = heading
            return True
        is_prose = filled == 1 and (titles.is_title(line) if has_name else " " in line)
        is_rule = not line.strip("-=_+|:` ")
        if is_prose or is_rule or (titles.is_note(line) and (is_short or self._is_total(row))):
            self.roster.warnings.add(place, "This was left out, as a title or a note.")
            return True
        return False

    @staticmethod
    def _is_total(row: list[str]) -> bool:
        return not any(sign.isalpha() for cell in list(filter(str.strip, row))[1:] for sign in cell)

    def _read_pupil(self, row: list[str], place: Place) -> None:
        self._check_cell_count(row, place)
        found = {field: self._cell(row, field, place) for field in self.layout}
        if headers.key(found.pop("role", "")) in _NOT_PUPILS:
            self.roster.warnings.add(place, "This was left out, as its role is not a pupil's.")
            return
        if self._has_left(headers.key(found.pop("status", ""))):
            self.roster.warnings.add(place, "This was left out, as the pupil has left.")
            return
        if not any(found.values()):
            self.roster.warnings.add(place, "This was left out, as it names no pupil.")
            return
        name = names.Name(found.get("first_name", ""), found.get("last_name", ""))
        if whole := found.get("name") or found.get("reversed_name"):
            name = names.complete(whole, *name[:2], surname_first="reversed_name" in found)
        year = self._year(found.get("year", ""), place)
        entry = Entry(
            place,
            name.first,
            name.last,
            student_id=found.get("student_id", ""),
            classroom=self._classroom(row, found.get("classroom_name", ""), year, place),
            year=year,
            heading=self.heading,
            guessed_split=name.guessed,
        )
        cells.add_pupil(self.roster, entry)

    def _classroom(self, row: list[str], classroom: str, year: str, place: Place) -> str:
        """Join a section to its year, so that section A of years 4 and 5 are two classes."""
        if self.section is None or self.section >= len(row):
            return classroom
        if self.section in self.layout["classroom_name"]:
            return cells.with_section(year, classroom) or classroom
        section = cells.clean(row[self.section], "classroom_name", place)
        is_year = re.fullmatch(r"\d{1,2}|[IVX]{1,4}", classroom)
        return (is_year and cells.with_section(classroom, section)) or classroom

    def _has_left(self, status: str) -> bool:
        # PowerSchool numbers its statuses: 2 is transferred out, and 3 is graduated.
        if status in ("2", "3"):
            return headers.key(self.header[self.layout["status"][0]]).endswith("enrollstatus")
        return status in _LEFT

    def _check_cell_count(self, row: list[str], place: Place) -> None:
        """In a text file, one separator too many or too few puts a value in the wrong column."""
        separator = self.sheet.separator
        if not separator:
            return
        if any(map(str.strip, row[len(self.header) :])):
            raise BadRoster(
                "This has more cells than the header. "
                f"Put quotation marks around any cell that holds {separator!r}.",
                place,
            )
        if len(row) <= self.last_used:
            self.roster.warnings.add(place, "This has fewer cells than the header. Check it.")

    def _cell(self, row: list[str], field: str, place: Place) -> str:
        found = [row[at] if at < len(row) else "" for at in self.layout[field]]
        if field in ("role", "status"):
            return found[0][: headers.MAX_HEADER]
        separator = self.sheet.separator
        holds_a_row = separator and found[0].count(separator) >= len(self.header) - 1
        if holds_a_row and re.search(r"[\r\n]", found[0].strip()):
            raise BadRoster('A quotation mark (") is not closed on this row.', place)
        text, *others = (cells.clean(cell, field, place) for cell in found)
        if any(other != text for other in others):
            both = " and ".join(quote(self.header[at].strip()) for at in self.layout[field][:2])
            raise BadRoster(
                f"The columns {both} could both be the {cells.LABELS[field]}, and they differ. "
                "Rename one, or choose with `columns`.",
                place,
            )
        return text

    def _year(self, year: str, place: Place) -> str:
        if "year" in self.columns or cells.could_be_year_group(year):
            return year
        if not self.doubted_year:
            self.doubted_year = True
            header = self.header[self.layout["year"][0]]
            self._ignore(header)
            message = f"{quote(header)} holds dates or marks, not year groups. They were left out."
            self.roster.warnings.add(place, message)
        return ""


def _count_filled(row: list[str]) -> int:
    return sum(1 for cell in row if cell and not cell.isspace())


def _without_numbers(line: str) -> str:
    """Blank out numbers, so that a title matches itself on a page with another number."""
    return re.sub(r"\d+", "0", line)
