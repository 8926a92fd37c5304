"""Which encoding a text file is in.

Unicode proves itself, and so does a header in the file's own language. Anything else is judged by
whether its names look like names. Statistical detectors need far more text than a class list has:
given five pupils, they answer with confidence and are wrong.
"""

import codecs
import re
import unicodedata
from collections.abc import Callable, Iterable

from mathpro.rosters.readers import headers, names
from mathpro.rosters.readers.entries import BadRoster, Place, Roster, quote

WESTERN = "cp1252"
# Excel's "CSV (Macintosh)" and "CSV (MS-DOS)", then Central European, Turkish and Baltic Windows.
_OTHER_LATIN = ("mac_roman", "cp850", "cp1250", "cp1254", "cp1257")
_NOT_LATIN = ("cp1251", "koi8_r", "cp866", "cp1253", "cp1255", "cp1256", "cp874")
_EAST_ASIAN = ("cp932", "euc_jp", "gb18030", "cp950", "cp949")
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_CHOICES = {
    codecs.lookup(name).name
    for name in (
        *(WESTERN, *_OTHER_LATIN, *_NOT_LATIN, *_EAST_ASIAN, *_MARKS.values()),
        *(f"iso8859-{part}" for part in (1, 2, 4, 5, 6, 7, 8, 9, 13, 15)),
        *("cp437", "cp852", "cp1258", "shift_jis", "gbk", "gb2312", "big5", "euc_kr", "koi8_u"),
        *("utf-16-le", "utf-16-be"),
    )
}
_FIX = 'Save the file as "CSV UTF-8" or .xlsx, or name its `encoding`.'
_SAMPLE_BYTES = 4096

_WORD = re.compile(r"[^\W\d_]+")
_SPACE_IN_WORD = re.compile(r"\xa0(?<=[a-z]\xa0)([a-z]+)")
_NOT_LATIN_SIGN = re.compile(
    r"[^ -~À-ÖØ-öø-ž\u2018\u2019\u201c\u201d\u2013\u2014\xaa\xb0\xb4\xb7\xba]"
)
# What other alphabets look like through Windows-1252, and no Western name does.
_MISREAD = re.compile(
    r"[^\x00-\x7f]{4}|^[^\x00-\x7f]{2,}$|ø.*[áíýšž]|[áíýšž].*ø|è.*[áýšž]|[áýšž].*è"
    r"|iæ$|œ(?![ui])|ñ[cs]|ƒ"
)
_STRAY_SIGNS = re.compile(
    # Other scripts have no plain letters, and Macintosh accents land on Windows's punctuation.
    r"^[^A-Za-z0-9]{2,}$|[a-z][\u2018\u2014](?![a-z])|[a-z][\u2013\u2014\u201c][a-z]"
    r"|[a-z]{2}[\xb0\xba]|(?<![lL])\xb7\w|^[\u2013\u2014\u2019\u201d\xb0\xb4\xb7\xaa\xba]"
    r"|^\u2018(?!.*[a-z]{2})|[\u201c\u201d](?<![ a-z].)(?![A-Z][a-z])|[@\[\]\\^`{|}~_]"
)
# Western letters that are more often Turkish, Czech or Hungarian ones misread.
_DOUBTFUL = re.compile(r"[ðþý]|õ(?!e)|û(?![rt])|ì\w|\bè\w[^e]", re.IGNORECASE)


def is_known(encoding: str) -> bool:
    """Python has codecs that are not text, or that take quadratic time."""
    try:
        return codecs.lookup(encoding).name in _CHOICES
    except (LookupError, ValueError):
        return False


def read_decoded(data: bytes, read: Callable[[str], Roster], encoding: str = "") -> Roster:
    """Call `read` with the file's text."""
    if certain := certain_encoding(data, encoding):
        return read(decode(data, certain))
    if shown := _header_encoding(data[:_SAMPLE_BYTES]):
        return _check_letters(read(decode(data, shown)), shown)
    return guess(lambda candidate: read(decode_guess(data, candidate)))


def certain_encoding(data: bytes, named: str = "") -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    if named:
        return named
    sample = data[:_SAMPLE_BYTES].rstrip(b"\0")
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > max(len(sample) // 20, 4 * min(even, odd), 2):
        return "utf-16-be" if even > odd else "utf-16-le"
    if even + odd > 2:
        raise BadRoster("This is not a text file, an .xlsx workbook or a zip.")
    try:
        data.decode()
    except UnicodeDecodeError:
        return ""
    return "utf-8"


def decode(data: bytes, encoding: str, sheet: str = "") -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(encoding, "replace")
        row = max(before.count("\n"), before.count("\r")) + 1
        cause = f"The text is not valid {encoding.upper()} here. {_FIX}"
        raise BadRoster(cause, Place(row, sheet)) from None


def decode_guess(data: bytes, encoding: str) -> str:
    """Bytes that the encoding lacks become a sign that no name has."""
    text = data.decode(encoding, "replace").replace("\ufffd", "\xa4").replace("\xad", "\xa4")
    # So do a soft hyphen and a no-break space in a word: letters in DOS, which tidying would hide.
    return _SPACE_IN_WORD.sub(
        lambda found: found[0] if names.is_particle(found[1]) else f"\xa4{found[1]}", text
    )


def _header_encoding(sample: bytes) -> str:
    def known_headers(encoding: str) -> int:
        cells = set(re.split(r'[\r\n\t,;|"]', sample.decode(encoding, "replace")))
        return sum(headers.is_spelt_right(cell) for cell in cells if not cell.isascii())

    candidates = (WESTERN, "cp1250", "cp1254", "cp1257", *_NOT_LATIN, *_EAST_ASIAN)
    best = max(candidates, key=known_headers)
    # Neighbouring alphabets share the letters of "Prénom", so it proves nothing.
    return "" if best == WESTERN else best


def _check_letters(roster: Roster, encoding: str) -> Roster:
    """A language's encodings can agree on the letters of a header and differ on others."""
    texts = _accented(roster)
    for text, place in texts.items():
        if any(
            unicodedata.category(sign) in ("Sc", "Sm", "So", "Co") for sign in text if sign > "~"
        ):
            raise _uncertain(text, place)
    if texts and encoding in _OTHER_LATIN:
        _ask_to_check(roster, *next(iter(texts.items())), encoding)
    return roster


def guess(read: Callable[[str], Roster]) -> Roster:
    """Read as Windows-1252 if the names allow it, or else as the one other encoding that does."""
    roster = read(WESTERN)
    texts = _accented(roster)
    misread = next((text for text in texts if _is_misread(text)), None)
    if misread is None:
        if doubtful := next(filter(_DOUBTFUL.search, texts), None):
            _ask_to_check(roster, doubtful, texts[doubtful], WESTERN)
        return roster
    readings = {}
    for encoding in _OTHER_LATIN:
        try:
            other = read(encoding)
        except BadRoster:
            continue
        accented = _accented(other)
        if accented and not any(map(_is_misread, accented)) and _is_plainly_latin(accented):
            readings[tuple(accented)] = other, accented, encoding
    if len(readings) != 1:
        raise _uncertain(misread, texts[misread])
    [(roster, texts, encoding)] = readings.values()
    _ask_to_check(roster, *next(iter(texts.items())), encoding)
    return roster


def _uncertain(text: str, place: Place) -> BadRoster:
    cause = f"The file is in an old encoding, and {quote(text)} cannot be read for certain."
    return BadRoster(f"{cause} {_FIX}", place)


def _ask_to_check(roster: Roster, text: str, place: Place, encoding: str) -> None:
    message = f"The file was read as {encoding}. Is {quote(text)} spelt right? If not: {_FIX}"
    roster.warnings.add(place, message)


def _accented(roster: Roster) -> dict[str, Place]:
    """Only what is kept is judged: a column of notes may hold any sign."""
    texts: dict[str, Place] = {}
    for entry in roster.entries:
        for text in (entry.first_name, entry.last_name, entry.classroom or entry.heading):
            if not text.isascii():
                texts.setdefault(text, entry.place)
    return texts


def _is_plainly_latin(texts: Iterable[str]) -> bool:
    """The higher bar for an unusual encoding: of five, one may fit any short text by chance."""
    words = [word for text in texts for word in _WORD.findall(text)]
    letters = "".join(words)
    return 2 * sum(map(str.isascii, letters)) > len(letters) and all(
        word.isascii() or word.istitle() or word.isupper() or word.islower() for word in words
    )


def _is_misread(text: str) -> bool:
    if _NOT_LATIN_SIGN.search(text) or _STRAY_SIGNS.search(text):
        return True
    for word in _WORD.findall(text):
        if not word.isascii() and (_MISREAD.search(word.lower()) or _has_stray_capital(word)):
            return True
    return False


def _has_stray_capital(word: str) -> bool:
    rest = re.sub("^(Ma?c|[DdLl][aei]|[hnt])(?=[^a-z])", "", word)[1:]
    if re.search("[^A-Za-z][A-Z]$|[^A-Za-z][A-Z][^A-Za-z]", word) and not re.search(
        "[A-Z]{2}", word
    ):
        # The second byte of an East Asian character is often a plain capital.
        return not word.isupper() or len(word) < 3
    return re.search("[a-z]", rest) is not None and any(
        letter.isupper() and not letter.isascii() for letter in rest
    )
