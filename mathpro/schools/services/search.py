"""Finding a name as people type it: in any case, and with or without accents and apostrophes."""

import re
import unicodedata
from collections import defaultdict
from functools import cache

from django.db.models import Q

from mathpro.core.serializers import tidy_name

_APOSTROPHES = "'`\u2018\u2019\u02bc"
# Unicode does not take these apart into a letter and a mark.
_STROKED = dict(zip("øłđħ\u0131", "oldhi", strict=True))
_ACCENTED = (*range(0x41, 0x250), *range(0x370, 0x500), *range(0x1E00, 0x1F00))


def words_of(text: str) -> list[str]:
    return tidy_name(text.replace(",", " ")).split()


def sort_key(name: str) -> str:
    """Puts names in the order of a register, whatever their case and accents."""
    return name.lower() if name.isascii() else "".join(map(_plain, name))


def holds(word: str, *fields: str) -> Q:
    """Rows with `word` in any of the fields.

    This is a pattern because SQLite folds only ASCII, and PostgreSQL needs an extension to drop
    accents.
    """
    letters = [sign for sign in word if sign not in _APOSTROPHES] or list(word)
    pattern = f"[{_APOSTROPHES}]?".join(map(_any_form_of, letters))
    return Q(*((f"{field}__regex", pattern) for field in fields), _connector=Q.OR)


def _any_form_of(sign: str) -> str:
    if not sign.isalpha():
        return re.escape(sign)
    cases = {each for each in (sign, sign.lower(), sign.upper()) if len(each) == 1}
    return f"[{''.join(sorted(cases.union(_forms().get(_plain(sign), ()))))}]"


def _plain(letter: str) -> str:
    base = unicodedata.normalize("NFD", letter.casefold())[0]
    return _STROKED.get(base, base)


@cache
def _forms() -> dict[str, list[str]]:
    forms = defaultdict(list)
    for letter in filter(str.isalpha, map(chr, _ACCENTED)):
        forms[_plain(letter)].append(letter)
    return forms
