"""Rows of text, which is what every kind of file is first turned into."""

from collections.abc import Iterator
from typing import NamedTuple

# The row's number, and its cells. Rows with nothing in them are left out.
Row = tuple[int, list[str]]


class Sheet(NamedTuple):
    rows: Iterator[Row]
    name: str = ""
    hidden: bool = False
    # What parts the cells of a text file. Only there can a row's cells slip sideways.
    separator: str = ""


class Unreadable(str):
    """Stands for a cell that has no text to give, and says why. It matters only if it is kept."""

    __slots__ = ()
