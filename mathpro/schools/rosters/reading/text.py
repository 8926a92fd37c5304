"""CSV, TSV and other text, as rows."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import IO

from mathpro.core.errors import TooLarge
from mathpro.schools.rosters.reading import headers
from mathpro.schools.rosters.reading.sheet import Row, Sheet
from mathpro.schools.rosters.roster import MAX_ROWS, BadRoster, Place

SEPARATORS = "\t;,|"
MAX_ROW_LENGTH = 100_000
_SAMPLE_LENGTH = 200_000
# Excel's own way of naming the separator.
_DECLARED = re.compile(r'"?sep=([^\w\s"]|\t)"?[,;]*(?=[\r\n])', re.IGNORECASE)
_BARE_COMMA = re.compile(r",(?! )|,.*,(?! [JS]r)")
_BAD_QUOTES = 'A quotation mark (") is not closed, or stands in the middle of a cell.'


def as_sheet(content: str, columns: Mapping[str, str]) -> Sheet:
    # DOS ends a file with Ctrl-Z, and files that were joined keep each one's byte order mark.
    content = content.rstrip("\x1a\0").replace("\ufeff", "")
    if declared := _DECLARED.match(content):
        separator, content = declared[1], content[declared.end() :]
    else:
        separator = find_separator(content[:_SAMPLE_LENGTH], columns)
    return Sheet(rows(io.StringIO(content, newline=""), separator), separator=separator)


def find_separator(sample: str, columns: Mapping[str, str]) -> str:
    """The one that reveals the best header. csv.Sniffer is misled by titles and "Last, First"."""
    lines = list(islice(filter(str.strip, re.split(r"[\r\n]+", sample)), headers.SEARCHED_ROWS))

    def merit(separator: str) -> tuple[int, int]:
        split = [next(csv.reader([line[:MAX_ROW_LENGTH]], delimiter=separator)) for line in lines]
        best = max(split, key=lambda cells: headers.merit(cells, columns), default=[])
        if fields := headers.merit(best, columns):
            return fields, len(best)
        return 0, sum(len(cells) > 1 for cells in split)

    best = max(SEPARATORS, key=merit)
    # In a list of "Lee, Sam" with no header, the comma is part of each name.
    if best == "," and not merit(best)[0] and not any(map(_BARE_COMMA.search, lines)):
        return "\t"
    return best


def rows(stream: IO[str], separator: str, sheet: str = "") -> Iterator[Row]:
    padding = re.compile(rf'" +(?={re.escape(separator)}|[\r\n]|$)')
    number, length = 1, 0

    def lines() -> Iterator[str]:
        nonlocal length
        for _ in range(MAX_ROWS):
            line = stream.readline(MAX_ROW_LENGTH + 1)
            if not line:
                return
            if length + len(line) > MAX_ROW_LENGTH:
                cause = _BAD_QUOTES if length else "This is too long to be a pupil's row."
                raise BadRoster(cause, Place(number, sheet))
            length += len(line)
            yield padding.sub('"', line) if '" ' in line else line
        raise TooLarge(f"A roster can have at most {MAX_ROWS:,} lines, empty ones included.")

    try:
        # Unless strict, an open quotation mark swallows the pupils below it without a word.
        for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True):
            if "".join(cells).strip():
                yield number, cells
            number, length = number + 1, 0
    except csv.Error:
        raise BadRoster(_BAD_QUOTES, Place(number, sheet)) from None
