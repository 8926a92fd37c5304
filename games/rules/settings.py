"""The settings of each game: their defaults, their limits, and their JSON form."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, ClassVar, NamedTuple

from games.rules.errors import InvalidRules
from games.rules.pieces import ADVANCED_PAIR, BASIC_PAIR, RUMMY_DICE, SUBTRACTION_DICE, Die

MAX_SEATS = 200
MAX_TARGET = 10_000
MAX_TURNS = 50
MAX_UNLUCKY = 3
RUMMY_TARGET = 400


class Variant(NamedTuple):
    dice: tuple[Die, ...]
    unlucky: tuple[int, ...] | None
    target: int


VARIANTS = {
    "basic": Variant(BASIC_PAIR, (2,), 100),
    "unlucky_13": Variant(ADVANCED_PAIR, (13,), 200),
    "six_seven": Variant(ADVANCED_PAIR, (6, 7), 200),
    "subtraction": Variant(SUBTRACTION_DICE, None, 100),
}


@dataclass(frozen=True, slots=True)
class ClimbUp:
    """ClimbUp's settings, all filled in. Make one with `parse_rules`."""

    game: ClassVar[str] = "climbup"
    variant: str
    target: int | None
    turns: int | None
    unlucky: tuple[int, ...] | None
    difference_from: int | None

    @property
    def dice(self) -> tuple[Die, ...]:
        return VARIANTS[self.variant].dice


@dataclass(frozen=True, slots=True)
class RummyUp:
    """Rummy Up's settings, all filled in. Make one with `parse_rules`."""

    game: ClassVar[str] = "rummyup"
    target: int | None
    turns: int | None
    take_over: bool
    hot_dice_duty: bool | None

    @property
    def dice(self) -> tuple[Die, ...]:
        return RUMMY_DICE


Rules = ClimbUp | RummyUp


def parse_rules(settings: Mapping[str, Any]) -> Rules:
    """Check settings in their JSON form and fill in the defaults. Null means "not given"."""
    game = settings.get("game")
    if game == ClimbUp.game:
        _refuse_unknown(settings, ClimbUp, "ClimbUp")
        return _parse_climbup(settings)
    if game == RummyUp.game:
        _refuse_unknown(settings, RummyUp, "Rummy Up")
        return _parse_rummyup(settings)
    raise InvalidRules("game", 'Choose "climbup" or "rummyup".')


def dump_rules(rules: Rules) -> dict[str, Any]:
    """The JSON form, with every setting shown. `parse_rules` reads it back."""
    settings: dict[str, Any] = {"game": rules.game}
    for field in fields(rules):
        value = getattr(rules, field.name)
        settings[field.name] = list(value) if isinstance(value, tuple) else value
    return settings


def _parse_climbup(settings: Mapping[str, Any]) -> ClimbUp:
    name = "basic" if settings.get("variant") is None else settings["variant"]
    if not isinstance(name, str) or name not in VARIANTS:
        raise InvalidRules("variant", f"Choose one of {', '.join(VARIANTS)}.")
    variant = VARIANTS[name]
    target, turns = _ending(settings, variant.target)
    difference_from = _count(settings, "difference_from", MAX_TARGET)
    if difference_from is not None and name != "subtraction":
        raise InvalidRules("difference_from", "Only the subtraction variant has this setting.")
    return ClimbUp(name, target, turns, _unlucky(settings.get("unlucky"), variant), difference_from)


def _parse_rummyup(settings: Mapping[str, Any]) -> RummyUp:
    target, turns = _ending(settings, RUMMY_TARGET)
    duty = _switch(settings, "hot_dice_duty")
    if duty and turns is None:
        raise InvalidRules("hot_dice_duty", "The duty needs a fixed number of turns.")
    return RummyUp(
        target,
        turns,
        take_over=bool(_switch(settings, "take_over")),
        hot_dice_duty=None if turns is None else duty is not False,
    )


def _refuse_unknown(settings: Mapping[str, Any], kind: type[Rules], title: str) -> None:
    for name in settings:
        if name != "game" and name not in kind.__match_args__:
            raise InvalidRules(name, f"{title} has no such setting.")


def _ending(settings: Mapping[str, Any], default_target: int) -> tuple[int | None, int | None]:
    target = _count(settings, "target", MAX_TARGET)
    turns = _count(settings, "turns", MAX_TURNS)
    if turns is None:
        return target or default_target, None
    if target is not None:
        raise InvalidRules("turns", "A game has a target or a number of turns, never both.")
    return None, turns


def _count(settings: Mapping[str, Any], name: str, most: int) -> int | None:
    value = settings.get(name)
    if value is None or (type(value) is int and 1 <= value <= most):
        return value
    raise InvalidRules(name, f"Give a whole number from 1 to {most:,}.")


def _switch(settings: Mapping[str, Any], name: str) -> bool | None:
    value = settings.get(name)
    if value is None or isinstance(value, bool):
        return value
    raise InvalidRules(name, "Give true or false.")


def _unlucky(value: object, variant: Variant) -> tuple[int, ...] | None:
    if value is None:
        return variant.unlucky
    if variant.unlucky is None:
        raise InvalidRules("unlucky", "The subtraction variant has no unlucky faces.")
    faces = variant.dice[0].faces
    if (
        isinstance(value, list | tuple)
        and all(type(face) is int and face in faces for face in value)
        and 1 <= len(value) == len(set(value)) <= MAX_UNLUCKY
    ):
        return tuple(sorted(value))
    raise InvalidRules(
        "unlucky", f"Give a list of one to three different faces from {faces[0]} to {faces[-1]}."
    )
