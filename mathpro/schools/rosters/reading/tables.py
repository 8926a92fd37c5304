"""Finds the pupils among a sheet's titles, headers, notes and leftovers."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice

from mathpro.core.errors import Invalid, TooLarge
from mathpro.schools.rosters.reading import cells, headers, names, plain, titles, vocabulary
from mathpro.schools.rosters.reading.sheet import Row, Sheet
from mathpro.schools.rosters.roster import MAX_PUPILS, BadRoster, Entry, Place, Roster, quote

# Room for a header and a footer around every pupil.
MAX_FILLED_ROWS = 5 * MAX_PUPILS
MAX_IGNORED_COLUMNS = 1000
_NOT_PUPILS = set(headers.keys(vocabulary.NOT_PUPILS))
_LEFT = set(headers.keys(vocabulary.LEFT))
_NAME_FIELDS = ("first_name", "last_name", "name", "reversed_name")


def read_sheets(sheets: Iterable[Sheet], columns: Mapping[str, str]) -> Roster:
    roster = Roster()
    bare: list[Sheet] = []
    headed = False
    budget = iter(range(MAX_FILLED_ROWS))
    sheets = list(sheets)
    for sheet in sheets:
        place = Place(None, sheet.name)
        if sheet.hidden or (len(sheets) > 1 and titles.is_side_sheet(sheet.name)):
            why = "it is hidden" if sheet.hidden else "its name says that it lists no pupils"
            roster.warnings.add(place, f"This sheet was left out, as {why}.")
            continue
        rows = _counted(sheet.rows, budget)
        top = list(islice(rows, headers.SEARCHED_ROWS))
        if not top:
            continue
        start = max(range(len(top)), key=lambda at: headers.merit(top[at][1], columns))
        layout = headers.find_layout(top[start][1], columns)
        if headers.has_names(layout):
            headed = True
            _Table(sheet, roster, columns, top[:start], top[start]).read(
                chain(top[start + 1 :], rows)
            )
        else:
            bare.append(sheet._replace(rows=chain(top, rows)))
    for sheet in bare:
        if headed:
            roster.warnings.add(
                Place(None, sheet.name), "This sheet was left out, as it has no header for names."
            )
        else:
            _require_columns(columns, {})
            plain.read_list(sheet, roster)
    _name_classes_after_sheets(roster)
    return roster


def _counted(rows: Iterable[Row], budget: Iterator[int]) -> Iterator[Row]:
    for row in rows:
        if next(budget, None) is None:
            raise TooLarge(f"A roster can have at most {MAX_FILLED_ROWS:,} rows that hold text.")
        yield row


def _require_columns(columns: Mapping[str, str], layout: headers.Layout) -> None:
    for field, header in columns.items():
        if header and field not in layout and not (field == "name" and "reversed_name" in layout):
            raise Invalid({"columns": [f"The file has no column headed {quote(header)}."]})


def _name_classes_after_sheets(roster: Roster) -> None:
    sheets = {entry.place.sheet for entry in roster.entries}
    classes = {name: titles.class_of_sheet(name, one_of_several=len(sheets) > 1) for name in sheets}
    for entry in roster.entries:
        entry.heading = entry.heading or classes[entry.place.sheet]


class _Table:
    """The rows under a header. A printed list repeats its titles and header on each page."""

    def __init__(
        self,
        sheet: Sheet,
        roster: Roster,
        columns: Mapping[str, str],
        above: list[Row],
        header: Row,
    ) -> None:
        self.sheet, self.roster, self.columns = sheet, roster, columns
        self.heading = ""
        self.doubted_year = False
        self.titles: set[str] = set()
        self._use_header(header[1])
        _require_columns(columns, self.layout)
        for number, row in above:
            line = titles.line_of(row)
            self.heading = titles.class_heading(line) or self.heading
            self.titles.add(_without_numbers(line))
            if _count_filled(row) >= max(self.width, 2) and not titles.is_note(line):
                message = "This is above the header, so it was left out."
                roster.warnings.add(Place(number, sheet.name), message)

    def _use_header(self, row: list[str]) -> None:
        self.header = row
        self.width = _count_filled(row)
        self.layout = headers.find_layout(row, self.columns)
        self.name_columns = [
            self.layout[field][0] for field in _NAME_FIELDS if field in self.layout
        ]
        kept = [found for field, found in self.layout.items() if field not in ("role", "status")]
        used = set(chain.from_iterable(kept))
        self.last_used = max(used)
        for at, cell in enumerate(row):
            if at not in used and cell.strip():
                self._ignore(cell)

    def _ignore(self, header: str) -> None:
        if len(self.roster.ignored_columns) < MAX_IGNORED_COLUMNS:
            self.roster.ignored_columns[titles.line_of([header])] = None

    def read(self, rows: Iterable[Row]) -> None:
        for number, row in rows:
            place = Place(number, self.sheet.name)
            if not (self._is_header(row) or self._is_aside(row, place)):
                self._read_pupil(row, place)

    def _is_header(self, row: list[str]) -> bool:
        if row == self.header:
            return True
        # A cheap look comes first. A later page's header may have its columns in another order.
        named = [row[at] for at in self.name_columns if at < len(row)]
        if not any(headers.meaning(cell[: headers.MAX_HEADER]) for cell in named):
            return False
        layout = headers.find_layout(row, self.columns)
        # "Child" and "First" are surnames too, so one word of a header proves nothing.
        if not headers.has_names(layout) or len(layout) < min(len(self.layout), 2):
            return False
        if any(character.isdecimal() for cell in named for character in cell):
            return False
        self._use_header(row)
        return True

    def _is_aside(self, row: list[str], place: Place) -> bool:
        filled = _count_filled(row)
        if filled > 3 and filled >= self.width:
            return False
        line = titles.line_of(row)
        is_short = filled < self.width or filled == 1
        if is_short and (heading := titles.class_heading(line)):
            self.heading = heading
            return True
        if is_short and _without_numbers(line) in self.titles:
            return True
        has_name = any(at < len(row) and row[at].strip() for at in self.name_columns)
        is_prose = filled == 1 and (titles.is_title(line) if has_name else " " in line)
        is_rule = not line.strip("-=_+|: ")
        if is_prose or is_rule or (titles.is_note(line) and (is_short or self._is_total(row))):
            self.roster.warnings.add(place, "This was left out, as a title or a note.")
            return True
        return False

    @staticmethod
    def _is_total(row: list[str]) -> bool:
        return not any(sign.isalpha() for cell in list(filter(str.strip, row))[1:] for sign in cell)

    def _read_pupil(self, row: list[str], place: Place) -> None:
        row = self._aligned(row, place)
        found = {field: self._cell(row, field, place) for field in self.layout}
        if headers.key(found.pop("role", "")) in _NOT_PUPILS:
            self.roster.warnings.add(place, "This was left out, as its role is not a pupil's.")
            return
        if headers.key(found.pop("status", "")) in _LEFT:
            self.roster.warnings.add(place, "This was left out, as the pupil has left.")
            return
        if not any(found.values()):
            self.roster.warnings.add(place, "This was left out, as it names no pupil.")
            return
        name = names.Name(found.get("first_name", ""), found.get("last_name", ""))
        if whole := found.get("name") or found.get("reversed_name"):
            name = names.complete(whole, *name[:2], surname_first="reversed_name" in found)
        entry = Entry(
            place,
            name.first,
            name.last,
            student_id=found.get("student_id", ""),
            classroom=found.get("classroom_name", ""),
            year=self._year(found.get("year", ""), place),
            heading=self.heading,
            guessed_split=name.guessed,
        )
        cells.add_pupil(self.roster, entry)

    def _aligned(self, row: list[str], place: Place) -> list[str]:
        """In a text file, one separator too many or too few puts a value in the wrong column."""
        separator = self.sheet.separator
        if not separator:
            return row
        if any(map(str.strip, row[len(self.header) :])):
            raise BadRoster(
                "This has more cells than the header. "
                f"Put quotation marks around any cell that holds {separator!r}.",
                place,
            )
        if len(row) <= self.last_used:
            self.roster.warnings.add(place, "This has fewer cells than the header. Check it.")
        return row

    def _cell(self, row: list[str], field: str, place: Place) -> str:
        found = [row[at] if at < len(row) else "" for at in self.layout[field]]
        if field in ("role", "status"):
            return found[0][: headers.MAX_HEADER]
        separator = self.sheet.separator
        if separator and separator in found[0] and re.search(r"[\r\n]", found[0].strip()):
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
        if "year" in self.columns or not cells.is_calendar_year(year):
            return year
        if not self.doubted_year:
            self.doubted_year = True
            header = self.header[self.layout["year"][0]]
            self._ignore(header)
            message = f"{quote(header)} holds calendar years, not year groups. They were left out."
            self.roster.warnings.add(place, message)
        return ""


def _count_filled(row: list[str]) -> int:
    return sum(1 for cell in row if cell and not cell.isspace())


def _without_numbers(line: str) -> str:
    """A page's title, less its date and page number."""
    return re.sub(r"\d+", "0", line)
