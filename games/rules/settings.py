"""The kinds of setting that a game can have, and the two that every game has.

A setting both checks a value and describes itself, as JSON Schema, for the API's documentation.
Null always means "not given".
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from games.rules.errors import InvalidRules

MAX_SEATS = 200
MAX_TARGET = 10_000
MAX_TURNS = 50

Given = Mapping[str, Any]
"""Settings in their JSON form, not yet checked."""


@dataclass(frozen=True)
class Setting(ABC):
    name: str
    help: str

    @abstractmethod
    def schema(self) -> dict[str, Any]:
        """The values that it takes."""


@dataclass(frozen=True)
class Count(Setting):
    most: int

    def read(self, given: Given) -> int | None:
        value = given.get(self.name)
        if value is None or (type(value) is int and 1 <= value <= self.most):
            return value
        raise InvalidRules(self.name, f"Give a whole number from 1 to {self.most:,}.")

    def schema(self) -> dict[str, Any]:
        return {"type": "integer", "minimum": 1, "maximum": self.most}


class Switch(Setting):
    def read(self, given: Given) -> bool | None:
        value = given.get(self.name)
        if value is None or isinstance(value, bool):
            return value
        raise InvalidRules(self.name, "Give true or false.")

    def schema(self) -> dict[str, Any]:
        return {"type": "boolean"}


@dataclass(frozen=True)
class OneOf(Setting):
    words: tuple[str, ...]

    def read(self, given: Given) -> str | None:
        value: str | None = given.get(self.name)
        if value is None or value in self.words:
            return value
        raise InvalidRules(self.name, f"Choose one of {', '.join(self.words)}.")

    def schema(self) -> dict[str, Any]:
        return {"type": "string", "enum": [*self.words, None]}


TARGET = Count("target", "The score to race to.", MAX_TARGET)
TURNS = Count("turns", "In place of a target.", MAX_TURNS)


def read_ending(given: Given, *, default_target: int) -> tuple[int | None, int | None]:
    """The game's target and its number of turns, of which exactly one is None."""
    target, turns = TARGET.read(given), TURNS.read(given)
    if turns is None:
        return target or default_target, None
    if target is not None:
        raise InvalidRules("turns", "A game has a target or a number of turns, never both.")
    return None, turns
