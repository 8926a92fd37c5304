"""One sentence about a move, for a ten-year-old. It names nobody, so it suits any seat."""

from fractions import Fraction
from typing import Any, Self

from games.coach.base import odds
from games.coach.values import Choice, Measure
from games.coach.verdicts import Verdict, find_made
from games.rules import State, Step
from games.rules.state import turn_of

_DOING = {"roll": "rolling", "bank": "banking", "take_over": "taking over"}


class Comment(str):
    """The sentence, with the `code` and `params` from which an app could word its own."""

    __slots__ = ("code", "params")
    code: str
    params: dict[str, Any]

    @classmethod
    def of(cls, code: str, text: str, /, **params: Any) -> Self:
        made = cls(text)
        made.code, made.params = code, params
        return made


TEXT_ONLY = "text_only"
"""The code of a comment that release 1.0 stored, which had none."""
CODES = (
    *("resigned", "timed_out", "hot_dice", "only_keep", "weaker_keep", "good_keep", "hinted_keep"),
    *("too_careful", "good_bank", "missed_take_over", "too_bold"),
    *("harmless_failure", "unlucky_failure", "lucky_roll", "weak_roll", TEXT_ONLY),
)


def comment(measure: Measure, before: State, step: Step, verdict: Verdict) -> Comment:
    if step.action == "resign":
        said = Comment.of("resigned", f"leaving the game gave up {_amount(measure, verdict.cost)}")
    elif step.action == "timeout":
        said = _on_timeout(measure, step, verdict)
    elif step.action == "keep":
        said = _on_keep(measure, before, step, verdict)
    elif step.action == "bank":
        said = _on_bank(measure, before, verdict)
    else:
        said = _on_roll(measure, before, step, verdict)
    return Comment.of(said.code, f"{said[0].upper()}{said[1:]}.", **said.params)


def _on_timeout(measure: Measure, step: Step, verdict: Verdict) -> Comment:
    wiped = ", and then the clock's roll was a wipe-out" if step.outcome == "wipe_out" else ""
    cost = _amount(measure, verdict.cost) if verdict.cost else "nothing this time"
    return Comment.of("timed_out", f"time ran out, which cost {cost}{wiped}", outcome=step.outcome)


def _on_keep(measure: Measure, before: State, step: Step, verdict: Verdict) -> Comment:
    turn, choices = turn_of(before), verdict.choices
    if len(turn.kept) + len(step.dice) == len(before.rules.dice):
        text = f"hot dice: all eleven fit, making {_points(step.points)} this turn"
        return Comment.of("hot_dice", text, points=step.points)
    made = find_made(choices, before, step)
    kept = _faces(before, made)
    mine = " ".join(map(str, kept))
    if len(choices) == 1:
        return Comment.of("only_keep", f"keeping {mine} was the only choice", kept=kept)
    other = choices[0] if verdict.cost else next(each for each in choices if each is not made)
    gap = abs(made.value - other.value)
    params: dict[str, Any] = {"kept": kept, "other": _faces(before, other), "gap": gap}
    theirs = " ".join(map(str, _faces(before, other)))
    if mine == theirs:
        left = [before.rules.dice[die] for die in turn.rolled if die not in other.dice]
        whites = sum(die.level == "basic" for die in left)
        params["basic_left"] = whites
        theirs = f"the same numbers with {whites} white-number {_dice(whites)} left to roll"
    if verdict.cost:
        text = f"keeping {mine} cost {_amount(measure, gap)}: it was better to keep {theirs}"
        return Comment.of("weaker_keep", text, **params)
    text = f"keeping {mine} was a good choice: it beat {theirs} by {_amount(measure, gap)}"
    return Comment.of("good_keep", text, **params)


def _on_bank(measure: Measure, before: State, verdict: Verdict) -> Comment:
    points, gap = turn_of(before).points, verdict.choices[0].value - verdict.choices[1].value
    banking, amount = f"banking {_points(points)}", _amount(measure, gap)
    failure = _chance_of_failure(before, "roll")
    params, risk = {"points": points, "gap": gap, "risk": float(failure)}, _risk(failure)
    if verdict.cost:
        text = f"{banking} was too careful and cost {amount}: a roll that {risk} was worth trying"
        return Comment.of("too_careful", text, **params)
    text = f"{banking} was a good choice: another roll {risk}, and trying it would cost {amount}"
    return Comment.of("good_bank", text, **params)


def _on_roll(measure: Measure, before: State, step: Step, verdict: Verdict) -> Comment:
    if verdict.cost:
        return _on_poor_roll(measure, before, step, verdict)
    doing = _DOING[step.action]
    opening = "" if len(verdict.choices) == 1 else f"{doing} was a good choice"
    amount = _amount(measure, abs(verdict.luck))
    params = {"action": step.action, "outcome": step.outcome, "luck": verdict.luck}
    if step.outcome in ("bust", "wipe_out"):
        failure = "a bust" if step.outcome == "bust" else "a wipe-out"
        if verdict.luck >= 0:
            text = f"this roll was {failure}, but that did no harm"
            return Comment.of("harmless_failure", text, **params)
        code, joined = "unlucky_failure", "but"
        dice = f"{failure} was bad luck that took away {amount}"
    elif verdict.luck >= 0:
        code, joined, dice = "lucky_roll", "and", f"good luck with the dice added {amount}"
    else:
        code, joined, dice = "weak_roll", "but", f"a weaker roll than usual took away {amount}"
    return Comment.of(code, f"{opening}, {joined} {dice}" if opening else dice, **params)


def _on_poor_roll(measure: Measure, before: State, step: Step, verdict: Verdict) -> Comment:
    best, cost = verdict.choices[0].action, _amount(measure, verdict.cost)
    if best == "take_over":
        text = f"starting afresh cost {cost}: taking over the dice on offer was better"
        return Comment.of("missed_take_over", text)
    better = "banking" if best == "bank" else "starting afresh"
    failure = _chance_of_failure(before, step.action)
    text = f"was too risky and cost {cost}: it {_risk(failure)}, so {better} was better"
    return Comment.of(
        "too_bold", f"{_DOING[step.action]} {text}", action=step.action, risk=float(failure)
    )


def _chance_of_failure(before: State, action: str) -> Fraction:
    known = odds(before)
    chances = known.take_over if action == "take_over" else known.roll
    return chances.bust + chances.wipe_out if chances else Fraction()


def _risk(failure: Fraction) -> str:
    if not failure:
        return "cannot fail"
    if failure.denominator <= 10:
        return f"fails {_times(failure.numerator)} in {failure.denominator}"
    share = round(100 * failure)
    return f"fails about {_times(share)} in 100" if share else "fails less than 1 time in 100"


def _amount(measure: Measure, value: float) -> str:
    if measure == "expected_score":
        return f"about {_points(round(value))}" if value >= 0.95 else "less than 1 point"
    wins = round(100 * value)
    if value < 0.0095:
        return "less than 1 win in 100 games"
    return f"about {wins} {'win' if wins == 1 else 'wins'} in 100 games"


def _faces(before: State, choice: Choice) -> list[int]:
    rolled = turn_of(before).rolled
    return sorted(rolled[die] for die in choice.dice)


def _points(number: int) -> str:
    return f"{number:,} {'point' if number == 1 else 'points'}"


def _times(number: int) -> str:
    return f"{number} {'time' if number == 1 else 'times'}"


def _dice(number: int) -> str:
    return "die" if number == 1 else "dice"
