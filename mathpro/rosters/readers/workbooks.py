"""An .xlsx workbook, as sheets of text.

Workbook libraries lay a whole sheet out in memory, so two cells far apart can end the process, and
they drop the number format that shows 123 as 00123. Only cells' text is needed, so it is streamed.
"""

import posixpath
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice
from typing import TypeVar

from mathpro.core.errors import TooLarge
from mathpro.rosters.readers.archives import CHUNK, Archive
from mathpro.rosters.readers.entries import MAX_ROWS
from mathpro.rosters.readers.markup import Parts, Reader, damaged
from mathpro.rosters.readers.rows import Row, Sheet, Unreadable

MAX_SHEETS = 1000
MAX_STRINGS = 1_000_000
MAX_STYLES = 100_000
# Cells further right are leftovers, and are not read.
MAX_COLUMNS = 256

_DATE = Unreadable("has been turned into a date. Format its column as text, and type it again")
_NO_RESULT = Unreadable("is a formula with no result. Open the workbook, and save it again")
_DATE_FORMATS = {str(id) for id in (*range(14, 23), *range(27, 37), 45, 46, 47, *range(50, 59))}
_LITERAL = re.compile(r'"[^"]*"|\[[^\[\]]*\]|\\.')
_PADDED = re.compile(r'(?:"([^"]*)"|\\(.))?(0+)')
_ESCAPE = re.compile(r"_x(00[0-9A-Fa-f]{2})_")
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_COLUMNS = {
    name: at
    for at, name in enumerate([*_LETTERS, *(a + b for a in _LETTERS for b in _LETTERS)])
    if at < MAX_COLUMNS
}
_MERGED_DOWN = re.compile(rb'mergeCell ref="([A-Z]{1,2})(\d{1,7}):\1(\d{1,7})"')

T = TypeVar("T")


def sheets(archive: Archive) -> Iterator[Sheet]:
    parts = Parts(archive)
    book = archive.find("workbook.xml") or ""
    folder = posixpath.dirname(book)
    links = parts.read(posixpath.join(folder, "_rels/workbook.xml.rels"), _Tags("Relationship"))
    by_id, by_kind = {}, {}
    for link in _at_most(2 * MAX_SHEETS, links, "parts"):
        path = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
        by_id[link.get("Id")] = by_kind[posixpath.basename(link.get("Type", ""))] = path.lower()
    strings, formats = [], []
    if path := by_kind.get("sharedStrings", ""):
        strings = _at_most(MAX_STRINGS, parts.read(path, _Strings()), "different cells")
    if path := by_kind.get("styles", ""):
        formats = _at_most(MAX_STYLES, parts.read(path, _Formats()), "styles")
    for sheet in _at_most(MAX_SHEETS, parts.read(book, _Tags("sheet")), "sheets"):
        id = next((value for name, value in sheet.items() if name.endswith(":id")), None)
        if id not in by_id:
            raise damaged()
        rows = _rows(parts, by_id[id], _Cells(strings, formats))
        hidden = sheet.get("state", "visible") != "visible"
        yield Sheet(rows, sheet.get("name", "")[:100], hidden=hidden)


def _at_most(most: int, items: Iterator[T], what: str) -> list[T]:
    found = list(islice(items, most + 1))
    if len(found) > most:
        raise TooLarge(f"The workbook has over {most:,} {what}. Send only the list of pupils.")
    return found


def _rows(parts: Parts, path: str, reader: "_Cells") -> Iterator[Row]:
    """A class that is merged down its pupils' rows is stored only in the first."""
    merges = _find_merges(parts.archive, path)
    carried: dict[int, tuple[int, str]] = {}
    for number, cells in parts.read(path, reader):
        carried = {at: merge for at, merge in carried.items() if number <= merge[0]}
        row = [""] * (max(cells.keys() | carried.keys()) + 1)
        for at, text in cells.items():
            row[at] = text
            if (number, at) in merges:
                carried[at] = merges[number, at], text
        for at, (_, text) in carried.items():
            row[at] = text
        yield number, row


def _find_merges(archive: Archive, path: str) -> dict[tuple[int, int], int]:
    """The last row of each merge, by its first cell. They follow the cells, so look ahead."""
    merges: dict[tuple[int, int], int] = {}
    tail = b""
    with archive.open(path) as stream:
        while len(merges) < MAX_STYLES and (chunk := stream.read(CHUNK)):
            for column, first, last in _MERGED_DOWN.findall(tail + chunk):
                merges[int(first), _COLUMNS.get(column.decode(), -1)] = int(last)
            tail = chunk[-50:]
    return merges


class _Tags(Reader[dict[str, str]]):
    def __init__(self, tag: str) -> None:
        super().__init__()
        self.tag = tag

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == self.tag:
            self.found.append(attributes)


class _Formats(Reader[str]):
    """The number format of each style, by the style's index."""

    def __init__(self) -> None:
        super().__init__()
        self.codes = dict.fromkeys(_DATE_FORMATS, "d")
        self.in_styles = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "numFmt" and len(self.codes) < MAX_STYLES:
            self.codes[attributes["numFmtId"]] = attributes.get("formatCode", "")[:100]
        elif tag == "cellXfs":
            self.in_styles = True
        elif tag == "xf" and self.in_styles:
            self.found.append(self.codes.get(attributes.get("numFmtId", ""), ""))

    def end(self, tag: str) -> None:
        if tag == "cellXfs":
            self.in_styles = False


class _Text(Reader[T]):
    """Joins a cell's runs of text, less the reading aids that Japanese Excel adds."""

    in_reading_aid = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "t":
            self.wants_text = not self.in_reading_aid
        elif tag == "rPh":
            self.in_reading_aid = True

    def end(self, tag: str) -> None:
        self.wants_text = False
        if tag == "rPh":
            self.in_reading_aid = False

    def pop_text(self) -> str:
        text, self.text = self.text, ""
        return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text


class _Strings(_Text[str]):
    def end(self, tag: str) -> None:
        super().end(tag)
        if tag == "si":
            self.found.append(self.pop_text())


class _Cells(_Text[tuple[int, dict[int, str]]]):
    def __init__(self, strings: list[str], formats: list[str]) -> None:
        super().__init__()
        self.strings, self.formats = strings, formats
        self.number, self.column = 0, -1
        self.cells: dict[int, str] = {}
        self.cell: dict[str, str] = {}
        self.is_formula = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "c":
            self.cell, self.text, self.is_formula = attributes, "", False
            name = attributes.get("r", "").rstrip("0123456789")
            self.column = _COLUMNS.get(name, MAX_COLUMNS) if name else self.column + 1
        elif tag == "v":
            self.wants_text = True
        elif tag == "row":
            self.number, self.column = int(attributes.get("r", self.number + 1)), -1
            if not 0 < self.number <= MAX_ROWS:
                raise TooLarge(f"A sheet can have at most {MAX_ROWS:,} rows.")
        elif tag == "f":
            self.is_formula = True
        else:
            super().start(tag, attributes)

    def end(self, tag: str) -> None:
        self.wants_text = False
        if tag == "c":
            if 0 <= self.column < MAX_COLUMNS and (text := self._value()).strip():
                self.cells[self.column] = text
        elif tag == "row" and self.cells:
            self.found.append((self.number, self.cells))
            self.cells = {}
        elif tag == "rPh":
            super().end(tag)

    def _value(self) -> str:
        kind, text = self.cell.get("t", "n"), self.pop_text()
        if not text:
            return _NO_RESULT if self.is_formula and kind != "str" else ""
        if kind == "s":
            return self.strings[int(text)]
        if kind == "b":
            # A spreadsheet takes the surname True for the value.
            return "True" if text == "1" else "False"
        if kind == "n":
            style = int(self.cell.get("s", 0))
            return _shown(text, self.formats[style] if 0 <= style < len(self.formats) else "")
        return _DATE if kind == "d" else text


def _shown(number: str, format: str) -> str:
    """A number as the teacher sees it, where that changes which id it is."""
    if not number.isdecimal():
        value = Decimal(f"{float(number):.15g}")
        number = f"{value:f}" if abs(value.adjusted()) < 15 else f"{value:.5E}"
    if not format:
        return number
    if padded := _PADDED.fullmatch(format):
        return (padded[1] or padded[2] or "") + number.zfill(len(padded[3]))
    return _DATE if re.search("[dmyhs]", _LITERAL.sub("", format).lower()) else number
