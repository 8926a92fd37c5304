"""The JSON Schema of a game's record: all that the verifier needs of one. Other fields are ignored.

`docs/record.schema.json` publishes it. It is what `python -m games.records.schema` prints.
"""

import json
from collections.abc import Iterable
from typing import Any

from games.rules.state import ACTIONS

FORMAT = 1

Schema = dict[str, Any]
"""Each one's `description` completes a refusal that ends "which must be ..."."""


def _text(description: str, pattern: str) -> Schema:
    # In Python, `$` alone would allow a line break at the end.
    return {"type": "string", "pattern": f"^{pattern}$(?!\\n)", "description": description}


def _one_of(words: Iterable[str]) -> Schema:
    return {"enum": list(words), "description": f"one of {', '.join(words)}"}


def _or_null(schema: Schema) -> Schema:
    return schema | {"type": [schema["type"], "null"]}


def _list(item: Schema) -> Schema:
    return {"type": "array", "items": item, "description": "a list"}


def _object(optional: Iterable[str] = (), **fields: Schema) -> Schema:
    required = [name for name in fields if name not in optional]
    return {
        "type": "object",
        "required": required,
        "properties": fields,
        "description": "an object",
    }


_NUMBER = {"type": "integer", "description": "a whole number"}
_SWITCH = {"type": "boolean", "description": "true or false"}
_TEXT = {"type": "string", "description": "text"}
_HASH = _text("64 lower-case hex digits", "[0-9a-f]{64}")
_ID = _text("an id", "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")

_ROLL = _object(
    number=_NUMBER,
    salt=_text("up to 64 lower-case hex digits", "[0-9a-f]{0,64}"),
    dice=_list(_object(id=_NUMBER, color=_TEXT, level=_TEXT, face=_NUMBER)),
    outcome=_TEXT,
)
_MOVE = _object(
    number=_NUMBER,
    round=_NUMBER,
    seat=_NUMBER,
    action=_one_of(ACTIONS),
    by=_one_of(["player", "staff", "bot", "clock"]),
    at={"type": "string", "format": "date-time", "description": "a time with its zone"},
    dice=_list(_NUMBER),
    roll=_or_null(_ROLL),
    points=_NUMBER,
    score=_NUMBER,
)
_SEAT = _object(
    optional=["bot"],
    seat=_NUMBER,
    player=_object(id=_ID),
    bot=_or_null(_TEXT),
    score=_NUMBER,
    resigned=_SWITCH,
    duty_open=_SWITCH,
    rank=_or_null(_NUMBER),
)
SCHEMA = {
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "title": "A MathPro game record",
    **_object(
        optional=["status", "void_reason", "version"],
        format={"const": FORMAT, "description": str(FORMAT)},
        id=_ID,
        status=_one_of(["playing", "paused", "finished", "void"]),
        void_reason=_or_null(_TEXT),
        version=_NUMBER,
        rules=_object(),
        seats=_list(_SEAT),
        commitment=_HASH,
        secret=_or_null(_HASH),
        moves=_list(_MOVE),
    ),
}

if __name__ == "__main__":
    print(json.dumps(SCHEMA, indent=2))
