"""Reading a record from a file that anyone may have written."""

import json
from datetime import datetime
from typing import Any

from jsonschema import Draft202012Validator, FormatChecker
from jsonschema.validators import extend

from games.dice import DICE_VERSION
from games.records.schema import FORMAT, SCHEMA
from games.rules import RULES_VERSION

MAX_BYTES = 128 * 1024 * 1024

Record = dict[str, Any]


class BadRecord(ValueError):
    """A record that cannot be read or is not true. The text says where."""


def _is_time(value: Any) -> bool:
    return not isinstance(value, str) or datetime.fromisoformat(value).tzinfo is not None


_FORMATS = FormatChecker([])
_FORMATS.checks("date-time", raises=ValueError)(_is_time)
# JSON Schema counts 1.0 as an integer. Refusing it here makes the verifier's comparisons exact.
_TYPES = Draft202012Validator.TYPE_CHECKER.redefine("integer", lambda _, value: type(value) is int)
_Validator = extend(Draft202012Validator, type_checker=_TYPES)  # type: ignore[no-untyped-call]
_VALIDATOR = _Validator(SCHEMA, format_checker=_FORMATS)


def read_record(data: bytes) -> Record:
    """A record that fits the schema. Whether it is true is for `check_record`."""
    if len(data) > MAX_BYTES:
        raise BadRecord(f"A record can be at most {MAX_BYTES // 2**20} MB.")
    try:
        record = _parse(data)
        check_versions(record)
        for error in _VALIDATOR.iter_errors(record):
            raise BadRecord(_explain(error))
    except RecursionError:
        raise BadRecord("This is not a game's record: it nests too deeply.") from None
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


def _parse(data: bytes) -> Record:
    try:
        record = json.loads(data, object_pairs_hook=_without_repeats)
    except BadRecord:
        raise
    except ValueError as error:
        raise BadRecord(f"This is not JSON: {error}.") from None
    if not isinstance(record, dict) or "format" not in record:
        raise BadRecord("This is not a game's record: it has no `format`.")
    return record


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # Otherwise a person could read one value while the checker reads the other.
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise BadRecord(f"The record gives the field {quote(name)} twice in one object.")
        fields[name] = value
    return fields


def _explain(error: Any) -> str:
    """Name the move and the field. The library's own message would print the value whole."""
    where, path = "The record", list(error.path)
    if path[:1] == ["moves"] and len(path) > 1 and (path[2:] or error.validator == "required"):
        where, path = f"At move {path[1] + 1}, the record", path[2:]
    if error.validator == "required":
        missing = next(name for name in error.validator_value if name not in error.instance)
        return f"{where} has no `{_dotted([*path, missing])}`."
    wanted = error.schema["description"]
    return f"{where} has {quote(error.instance)} for `{_dotted(path)}`, which must be {wanted}."


def _dotted(path: list[str | int]) -> str:
    return "".join(f".{key}" if isinstance(key, str) else f"[{key}]" for key in path).lstrip(".")
