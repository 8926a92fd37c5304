"""Decides which sheets list pupils, and finds the header of each."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice

from mathpro.rosters.readers import headers, lists, titles
from mathpro.rosters.readers.entries import (
    MAX_PUPILS,
    BadColumns,
    BadRoster,
    OverLimit,
    Place,
    Roster,
    quote,
)
from mathpro.rosters.readers.rows import Row, Sheet
from mathpro.rosters.readers.tables import Table

# Room for a header and a footer around every pupil.
MAX_FILLED_ROWS = 5 * MAX_PUPILS


def read_sheets(sheets: list[Sheet], columns: Mapping[str, str]) -> Roster:
    """Read the sheets with a clear header first, because a cover sheet can look like a list."""
    roster = Roster()
    allowance = iter(range(MAX_FILLED_ROWS))
    doubtful: list[tuple[Sheet, list[Row], int | None]] = []
    for sheet in sheets:
        if sheet.hidden:
            _leave_out(roster, sheet, "it is hidden")
        elif len(sheets) > 1 and titles.is_side_sheet(sheet.name):
            _leave_out(roster, sheet, "its name says that it lists no pupils")
        else:
            sheet = sheet._replace(rows=_counted(sheet.rows, allowance))
            top = list(islice(sheet.rows, headers.SEARCHED_ROWS))
            start, is_sure = _find_header(top, columns)
            if is_sure:
                _read(roster, sheet, top, start, columns)
            elif top:
                doubtful.append((sheet, top, start))
    any_sure = bool(roster.entries)
    any_header = any_sure or any(start is not None for _, _, start in doubtful)
    for sheet, top, start in doubtful:
        outranked = any_header if start is None else any_sure
        if outranked and not titles.class_of_sheet(sheet.name, one_of_several=False):
            _leave_out(roster, sheet, "it has no header such as the other sheets have")
        else:
            _read(roster, sheet, top, start, columns)
    listed = {entry.place.sheet for entry in roster.entries}
    classes = {name: titles.class_of_sheet(name, one_of_several=len(listed) > 1) for name in listed}
    for entry in roster.entries:
        entry.heading = entry.heading or classes[entry.place.sheet]
    return roster


def _leave_out(roster: Roster, sheet: Sheet, why: str) -> None:
    roster.warnings.add(Place(None, sheet.name), f"This sheet was left out, as {why}.")


def _counted(rows: Iterable[Row], allowance: Iterator[int]) -> Iterator[Row]:
    for row in rows:
        if next(allowance, None) is None:
            raise OverLimit(f"A roster can have at most {MAX_FILLED_ROWS:,} rows that hold text.")
        yield row


def _find_header(top: list[Row], columns: Mapping[str, str]) -> tuple[int | None, bool]:
    """The header's index, and whether it names enough fields to leave no doubt."""
    best, most = None, (0, 0)
    for at, (_, row) in enumerate(top):
        layout = headers.find_layout(row, columns)
        if not headers.has_names(layout):
            continue
        # Cells that end in a colon, as in "Class:, 4A, Name:, Mr Ray", are labels above the list.
        if len(layout) > 1 and not any(cell.rstrip().endswith(":") for cell in row):
            return at, True
        # On a tie with the row just above, this one wins: "Pupils" above "Name" is a title.
        merit = len(layout), sum(1 for cell in row if cell.strip())
        if merit > most or (merit == most and best == at - 1):
            best, most = at, merit
    return best, most[0] > 1


def _read(
    roster: Roster, sheet: Sheet, top: list[Row], start: int | None, columns: Mapping[str, str]
) -> None:
    if start is not None:
        _require_columns(columns, top[start][1])
        Table(sheet, roster, columns, top[:start], top[start][1]).read(
            chain(top[start + 1 :], sheet.rows)
        )
        return
    number, likeliest = max(top, key=lambda row: headers.merit(row[1], columns))
    _require_columns(columns, likeliest)
    if headers.merit(likeliest, columns) > 1:
        raise BadRoster(
            'No column holds the first names. Head one "First name", or name it in `columns`.',
            Place(number, sheet.name),
        )
    lists.read_list(sheet._replace(rows=chain(top, sheet.rows)), roster)


def _require_columns(columns: Mapping[str, str], row: list[str]) -> None:
    for header in filter(None, columns.values()):
        if not headers.find_header(header, row):
            raise BadColumns(f"The file has no column headed {quote(header)}.")
