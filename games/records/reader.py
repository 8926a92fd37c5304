"""Reading a record from a file that anyone may have written."""

import json
import re
from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple

from games.dice import DICE_VERSION
from games.rules import RULES_VERSION

FORMAT = 1
MAX_BYTES = 128 * 1024 * 1024

Record = dict[str, Any]


class BadRecord(ValueError):
    """A record that cannot be read or is not true. The text says where."""


class _Value(NamedTuple):
    wanted: str
    fits: Callable[[Any], object]


class _OrNull(NamedTuple):
    shape: Any


def _text(wanted: str, pattern: str) -> _Value:
    matches = re.compile(pattern, re.DOTALL).fullmatch
    return _Value(wanted, lambda value: isinstance(value, str) and matches(value))


def _one_of(*words: str) -> _Value:
    return _Value(f"one of {', '.join(words)}", lambda value: value in words)


def _is_time(value: Any) -> bool:
    try:
        return datetime.fromisoformat(value).tzinfo is not None
    except (TypeError, ValueError):
        return False


# Python holds True and 1.0 equal to 1, so types are settled here and later comparisons are exact.
_NUMBER = _Value("a whole number", lambda value: type(value) is int)
_SWITCH = _Value("true or false", lambda value: type(value) is bool)
_TEXT = _text("text", ".*")
_HASH = _text("64 lower-case hex digits", "[0-9a-f]{64}")
_ID = _text("an id", "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")

# A name that ends in "?" may be left out. Fields that are not listed are ignored.
_ROLL = {
    "number": _NUMBER,
    "salt": _text("up to 64 lower-case hex digits", "[0-9a-f]{0,64}"),
    "dice": [{"id": _NUMBER, "color": _TEXT, "level": _TEXT, "face": _NUMBER}],
    "outcome": _TEXT,
}
_MOVE = {
    "number": _NUMBER,
    "round": _NUMBER,
    "seat": _NUMBER,
    "action": _one_of("roll", "keep", "bank", "take_over", "resign", "timeout"),
    "by": _one_of("player", "staff", "bot", "clock"),
    "at": _Value("a time with its zone", _is_time),
    "dice": [_NUMBER],
    "roll": _OrNull(_ROLL),
    "points": _NUMBER,
    "score": _NUMBER,
}
_SEAT = {
    "seat": _NUMBER,
    "player": {"id": _ID},
    "bot?": _OrNull(_TEXT),
    "score": _NUMBER,
    "resigned": _SWITCH,
    "duty_open": _SWITCH,
    "rank": _OrNull(_NUMBER),
}
_RECORD = {
    "id": _ID,
    "status?": _one_of("playing", "paused", "finished", "void"),
    "void_reason?": _OrNull(_TEXT),
    "version?": _NUMBER,
    "rules": {},
    "seats": [_SEAT],
    "commitment": _HASH,
    "secret": _OrNull(_HASH),
    "moves": [{}],
}


def read_record(data: bytes) -> Record:
    """A record in which every field has its type. Whether it is true is for `check_record`."""
    if len(data) > MAX_BYTES:
        raise BadRecord(f"A record can be at most {MAX_BYTES // 2**20} MB.")
    try:
        record = json.loads(data, object_pairs_hook=_without_repeats)
    except BadRecord:
        raise
    except RecursionError:
        raise BadRecord("This is not a game's record: it nests too deeply.") from None
    except ValueError as error:
        raise BadRecord(f"This is not JSON: {error}.") from None
    if not isinstance(record, dict) or "format" not in record:
        raise BadRecord("This is not a game's record: it has no `format`.")
    check_versions(record)
    _check_shape(record, _RECORD, "The record", "")
    for number, move in enumerate(record["moves"], start=1):
        _check_shape(move, _MOVE, f"At move {number}, the record", "")
    return record


def check_versions(record: Record) -> None:
    known = {"format": FORMAT, "rules_version": RULES_VERSION, "dice_version": DICE_VERSION}
    for name, version in known.items():
        given = record.get(name, version)
        if type(given) is not int or given != version:
            raise BadRecord(
                f"The record's `{name}` is {quote(given)}, and this MathPro reads only {version}."
            )


def quote(value: object) -> str:
    """A value from the file, short and safe to print on a terminal."""
    if isinstance(value, dict) or (
        isinstance(value, list) and any(isinstance(item, dict | list) for item in value)
    ):
        return "an object" if isinstance(value, dict) else "a nested list"
    text = json.dumps(value, default=str)
    return text if len(text) <= 70 else f"{text[:67]}..."


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # Otherwise a person could read one value while the checker reads the other.
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise BadRecord(f"The record gives the field {quote(name)} twice in one object.")
        fields[name] = value
    return fields


def _check_shape(value: Any, shape: Any, where: str, path: str) -> None:
    def refuse(wanted: str) -> BadRecord:
        return BadRecord(f"{where} has {quote(value)} for `{path}`, which must be {wanted}.")

    if isinstance(shape, _OrNull):
        if value is not None:
            _check_shape(value, shape.shape, where, path)
    elif isinstance(shape, _Value):
        if not shape.fits(value):
            raise refuse(shape.wanted)
    elif isinstance(shape, list):
        if not isinstance(value, list):
            raise refuse("a list")
        for index, item in enumerate(value):
            _check_shape(item, shape[0], where, f"{path}[{index}]")
    elif not isinstance(value, dict):
        raise refuse("an object")
    else:
        for key, inner in shape.items():
            name = key.removesuffix("?")
            inner_path = f"{path}.{name}".lstrip(".")
            if name in value:
                _check_shape(value[name], inner, where, inner_path)
            elif name == key:
                raise BadRecord(f"{where} has no `{inner_path}`.")
