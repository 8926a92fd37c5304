"""Turns a text file's bytes into text.

A class list is too short for a detector to tell code pages apart, so the choice is held to Unicode
and one code page. When that code page was only assumed, the teacher is asked to check a name.
"""

import codecs
import re
from typing import NamedTuple

from charset_normalizer import from_bytes

from mathpro.rosters.readers import headers
from mathpro.rosters.readers.entries import BadRoster, Roster, quote

ADVICE = 'Save the file as "CSV UTF-8" or .xlsx, or name its `encoding`.'
# The code pages that a header can reveal. Where several fit equally well, the first is assumed.
_CODE_PAGES = (
    *("cp1252", "cp1250", "iso8859-2", "cp1254", "cp1257", "cp1251", "koi8_r", "cp866", "cp1253"),
    *("cp1255", "cp1256", "cp874", "cp932", "euc_jp", "gb18030", "cp950", "cp949"),
)
_OTHER_CHOICES = (
    *(f"iso8859-{part}" for part in (1, 4, 5, 6, 7, 8, 9, 13, 15)),
    *("mac_roman", "cp437", "cp850", "cp852", "cp1258", "koi8_u", "shift_jis", "gbk", "gb2312"),
    *("big5", "euc_kr", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
)
_CHOICES = {codecs.lookup(name).name for name in _CODE_PAGES + _OTHER_CHOICES}
_SAMPLE_BYTES = 4096


def is_known(encoding: str) -> bool:
    """Whether a caller may name this encoding. Some of Python's codecs are slow or not for text."""
    try:
        return codecs.lookup(encoding).name in _CHOICES
    except (LookupError, ValueError):
        return False


class Decoded(NamedTuple):
    text: str
    encoding: str
    is_assumed: bool


def decode(data: bytes, named: str = "") -> Decoded:
    sample = data[:_SAMPLE_BYTES].rstrip(b"\0")
    pages = [named] if named else _likeliest_code_pages(sample)
    unicode = ["utf_8", "utf_16", "utf_32"]
    # Almost any bytes pass as UTF-16 with no byte order mark, but real UTF-16 has many zeros.
    if sample.count(0) > max(2, len(sample) // 20):
        unicode += ["utf_16_le", "utf_16_be"]
    # Names and ids do not look like prose, so the default threshold would reject good readings.
    matches = from_bytes(data, cp_isolation=[*unicode, pages[0]], threshold=10)
    encoding = next((match.encoding for match in matches if match.encoding in unicode), pages[0])
    # A byte that cannot be decoded stops the import later, and only if its cell is kept.
    text = data.decode(encoding, "replace").removeprefix("\ufeff")
    if text[:_SAMPLE_BYTES].rstrip("\0").count("\0") > 2:
        raise BadRoster("This is not a text file, an .xlsx workbook or a zip.")
    return Decoded(text, codecs.lookup(encoding).name, len(pages) > 1 and encoding not in unicode)


def _likeliest_code_pages(sample: bytes) -> list[str]:
    """The code pages in which the most cells spell a header from the vocabulary."""
    if sample.startswith(codecs.BOM_UTF8):
        return ["utf_8"]
    scores = {}
    for page in _CODE_PAGES:
        cells = set(re.split(r'[\r\n\t,;|"]', sample.decode(page, "replace")))
        scores[page] = sum(headers.is_spelt_right(cell) for cell in cells if not cell.isascii())
    return [page for page, score in scores.items() if score == max(scores.values())]


def warn_of_assumption(roster: Roster, code_page: str, text: str = "") -> None:
    """Quote the first name or class that another code page would have spelt differently."""
    # The "á" of MS-DOS reads as a no-break space, which splits "Siobhán" into two ASCII words.
    split_off = set(re.findall("\xa0([a-z]+)", text))
    for entry in roster.entries:
        for name in (entry.name, entry.classroom or entry.heading):
            if not name.isascii() or split_off.intersection(name.split()):
                question = f"Are {quote(name)} and the other names spelt right?"
                message = f"The file was read as {code_page}. {question} If not: {ADVICE}"
                roster.warnings.add(entry.place, message)
                return
