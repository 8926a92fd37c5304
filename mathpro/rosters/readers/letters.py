"""Columns' letters, as a spreadsheet shows them."""

import re

from openpyxl.utils import column_index_from_string, get_column_letter

# A header wins over a letter that is spelt the same. With a dollar sign, it is always a letter.
_LETTER = re.compile(r"\$?([A-Z]{1,3})")


def letter_of(index: int) -> str:
    return get_column_letter(index + 1)


def index_of(reference: str) -> int | None:
    found = _LETTER.fullmatch(reference)
    return column_index_from_string(found[1]) - 1 if found else None
