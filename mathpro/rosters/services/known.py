"""The pupils whom a school has already, and the forms in which names and ids are compared."""

import unicodedata
from dataclasses import dataclass

_APOSTROPHES = str.maketrans("\u2018\u2019\u02bc`\xb4", "'''''")


@dataclass(frozen=True, slots=True)
class Known:
    """A pupil whom the school has already. One who has left is matched only by their id."""

    name: str
    student_id: str
    classroom: str
    first_name: str = ""
    has_left: bool = False


def name_key(name: str) -> str:
    return (name if name.isascii() else name.translate(_APOSTROPHES)).casefold()


def name_words(name: str) -> frozenset[str]:
    """The words of a name, ignoring their case, accents, punctuation and order."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return frozenset("".join(filter(str.isalnum, word)) for word in letters.split())


def loose_id(student_id: str) -> str:
    """The id without its case and the leading zeros that a spreadsheet may have dropped."""
    return student_id.lstrip("0").casefold()
