"""Tells pupils from adults by the word in a column of roles."""

import re

from mathpro.rosters.readers import headers, vocabulary

_PUPILS = set(headers.keys(vocabulary.PUPILS))
_ADULTS = set(headers.keys(vocabulary.NOT_PUPILS))


def is_pupil(role: str) -> bool:
    return headers.key(role) in _PUPILS


def is_adult(role: str) -> bool:
    """The last word decides, so "Head teacher" and CLASS_COACH need no entry of their own."""
    last_word = re.split(r"[ _]", role.strip())[-1]
    return headers.key(role) in _ADULTS or headers.key(last_word) in _ADULTS


def is_role(text: str) -> bool:
    return is_pupil(text) or is_adult(text)
