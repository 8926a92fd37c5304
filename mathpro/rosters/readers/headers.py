"""Matches the cells of a header row to the fields of a pupil."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from mathpro.rosters.readers import vocabulary

FIELDS = ("student_id", "first_name", "last_name", "name", "classroom_name", "year")
# How far down a sheet its header may be, not counting empty rows.
SEARCHED_ROWS = 50
MAX_HEADER = 200
MAX_COLUMNS = 1000

_NOTE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}")

# The indexes of each field's columns. A field has several only if their headers rank equally.
Layout = dict[str, list[int]]


def key(text: str) -> str:
    """The text without its case, accents, spaces and punctuation, for comparing."""
    letters = unicodedata.normalize("NFKD", text).casefold().replace("\u0131", "i")
    return "".join(filter(str.isalnum, letters))


def keys(words: str) -> list[str]:
    return [key(word) for word in words.split(",")]


_KNOWN = {
    word: (field, rank)
    for field, ranks in vocabulary.HEADERS.items()
    for rank, words in enumerate(ranks)
    for word in keys(words)
}
_SPELLINGS = {
    " ".join(word.casefold().split())
    for ranks in vocabulary.HEADERS.values()
    for word in ",".join(ranks).split(",")
}
_OWNERS = tuple(keys(vocabulary.OWNERS))
_OTHERS = set(keys(vocabulary.OTHERS))
_FILLERS = {"all", "and", "class", "details", "info", "list", "names", "pupils", "students"}
_ALSO_NAMES = set(keys(vocabulary.ALSO_NAMES))
_PREFERRED = len(vocabulary.HEADERS["first_name"]) - 1


def is_spelt_right(cell: str) -> bool:
    """Whether this is a known header, accents and all, and too long to be one by chance."""
    word = " ".join(cell.casefold().split())
    return len(word) > 1 and word in _SPELLINGS


def is_only_about_others(text: str) -> bool:
    """Whether this names only non-pupils, as "Staff list" does and "Tutor group 4A" does not."""
    words = {key(word) for word in re.findall(r"[^\W\d_]+", text)}
    return bool(words & _OTHERS - {"school"}) and words <= _OTHERS | _FILLERS


def is_about_others(text: str) -> bool:
    return any(key(word) in _OTHERS for word in re.findall(r"\w+", text))


def meaning(header: str) -> tuple[str, float] | None:
    """The header's field, and its rank there: the lowest is the best."""
    if len(header) > MAX_HEADER:
        return None
    header = header.replace("#", " number")
    notes = _NOTE.findall(header)
    if any(map(is_about_others, notes)):
        return None
    # Try with the brackets, for "Name (last)", and then without, for "Surname (as on passport)".
    for word in (key(header), key(_NOTE.sub("", header))) if notes else (key(header),):
        if word in _KNOWN:
            return _KNOWN[word]
        if not (word.startswith(_OWNERS) or word.endswith(_OWNERS)):
            continue
        for owner in _OWNERS:
            for rest in (word.removeprefix(owner), word.removesuffix(owner)):
                if rest in _KNOWN:
                    field, rank = _KNOWN[rest]
                    return field, rank - 0.5
    return None


def find_layout(cells: Sequence[str], columns: Mapping[str, str]) -> Layout:
    """Read a row as a header. `columns` decides its own fields, and the vocabulary the rest."""
    cells = cells[:MAX_COLUMNS]
    named = [(at, cell.strip()) for at, cell in enumerate(cells) if cell]
    layout: Layout = {}
    for field, header in columns.items():
        if header and (found := find_header(header, cells)):
            layout[field] = found
    taken = {at for found in layout.values() for at in found}
    overridden = set(columns)
    if columns.get("name"):
        overridden |= {"first_name", "last_name"}
    if "name" in columns or columns.get("first_name"):
        overridden |= {"name", "reversed_name"}
    ranks: dict[str, float] = {}
    for at, cell in named:
        field, rank = meaning(cell) or ("", 0)
        if field and field not in overridden and at not in taken:
            if rank < ranks.setdefault(field, rank):
                ranks[field], layout[field] = rank, []
            if rank == ranks[field]:
                layout.setdefault(field, []).append(at)
    if len(layout) == 1 and not taken:
        [[at, *_]] = layout.values()
        if cells[at].isascii() and key(cells[at]) in _ALSO_NAMES:
            return {}
    chosen = meaning(columns.get("name", ""))
    if "name" in layout and chosen and chosen[0] == "reversed_name":
        layout["reversed_name"] = layout.pop("name")
    _choose_names(layout, only_preferred=ranks.get("first_name", 0) > _PREFERRED - 1)
    return layout


def find_header(header: str, cells: Sequence[str]) -> list[int]:
    exact = [at for at, cell in enumerate(cells) if cell.strip() == header]
    word = key(header)
    return exact or [at for at, cell in enumerate(cells) if word and cell and key(cell) == word]


def _choose_names(layout: Layout, *, only_preferred: bool) -> None:
    """Keep one way of naming the pupil, where the file has several."""
    if "reversed_name" in layout:
        layout.pop("name", None)
    if only_preferred and ("name" in layout or "reversed_name" in layout):
        del layout["first_name"]
    if "first_name" in layout and "last_name" in layout:
        layout.pop("name", None)
        layout.pop("reversed_name", None)


def has_names(layout: Layout) -> bool:
    return "first_name" in layout or "name" in layout or "reversed_name" in layout


def merit(cells: Sequence[str], columns: Mapping[str, str]) -> int:
    """How much a row looks like the header; 0 if it does not."""
    layout = find_layout(cells, columns)
    return len(layout) + has_names(layout) * len(FIELDS)
