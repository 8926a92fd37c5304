"""One sentence about a move, for a ten-year-old. It names nobody, so it suits any seat."""

from games.coach.base import odds
from games.coach.values import Choice, Measure
from games.coach.verdicts import Verdict, find_made
from games.rules import State, Step
from games.rules.state import turn_of

_DOING = {"roll": "rolling", "bank": "banking", "take_over": "taking over"}


def comment(measure: Measure, before: State, step: Step, verdict: Verdict) -> str:
    if step.action == "resign":
        sentence = f"leaving the game gave up {_amount(measure, verdict.cost)}"
    elif step.action == "timeout":
        sentence = _on_timeout(measure, step, verdict)
    elif step.action == "keep":
        sentence = _on_keep(measure, before, step, verdict)
    elif step.action == "bank":
        sentence = _on_bank(measure, before, verdict)
    else:
        sentence = _on_roll(measure, before, step, verdict)
    return f"{sentence[0].upper()}{sentence[1:]}."


def _on_timeout(measure: Measure, step: Step, verdict: Verdict) -> str:
    wiped = ", and then the clock's roll was a wipe-out" if step.outcome == "wipe_out" else ""
    if not verdict.cost:
        return f"time ran out, which cost nothing this time{wiped}"
    return f"time ran out, which cost {_amount(measure, verdict.cost)}{wiped}"


def _on_keep(measure: Measure, before: State, step: Step, verdict: Verdict) -> str:
    turn, choices = turn_of(before), verdict.choices
    if len(turn.kept) + len(step.dice) == len(before.rules.dice):
        return f"hot dice: all eleven fit, making {_points(step.points)} this turn"
    made = find_made(choices, before, step)
    if len(choices) == 1:
        return f"keeping {_faces(before, made)} was the only choice"
    other = choices[0] if verdict.cost else next(each for each in choices if each is not made)
    gap = abs(made.value - other.value)
    mine, theirs = _faces(before, made), _faces(before, other)
    if mine == theirs:
        left = [before.rules.dice[die] for die in turn.rolled if die not in other.dice]
        whites = sum(die.level == "basic" for die in left)
        theirs = f"the same numbers with {whites} white-number {_dice(whites)} left to roll"
    if verdict.cost:
        return f"keeping {mine} cost {_amount(measure, gap)}: it was better to keep {theirs}"
    return f"keeping {mine} was a good choice: it beat {theirs} by {_amount(measure, gap)}"


def _on_bank(measure: Measure, before: State, verdict: Verdict) -> str:
    banking = f"banking {_points(turn_of(before).points)}"
    gap = _amount(measure, verdict.choices[0].value - verdict.choices[1].value)
    risk = _risk(before, "roll")
    if verdict.cost:
        return f"{banking} was too careful and cost {gap}: a roll that {risk} was worth trying"
    return f"{banking} was a good choice: another roll {risk}, and trying it would cost {gap}"


def _on_roll(measure: Measure, before: State, step: Step, verdict: Verdict) -> str:
    doing, best = _DOING[step.action], verdict.choices[0].action
    if verdict.cost:
        cost = _amount(measure, verdict.cost)
        if best == "take_over":
            return f"starting afresh cost {cost}: taking over the dice on offer was better"
        better = "banking" if best == "bank" else "starting afresh"
        risk = _risk(before, step.action)
        return f"{doing} was too risky and cost {cost}: it {risk}, so {better} was better"
    opening = "" if len(verdict.choices) == 1 else f"{doing} was a good choice"
    amount = _amount(measure, abs(verdict.luck))
    if step.outcome in ("bust", "wipe_out"):
        failure = "a bust" if step.outcome == "bust" else "a wipe-out"
        if verdict.luck >= 0:
            return f"this roll was {failure}, but that did no harm"
        joined, dice = "but", f"{failure} was bad luck that took away {amount}"
    elif verdict.luck >= 0:
        joined, dice = "and", f"good luck with the dice added {amount}"
    else:
        joined, dice = "but", f"a weaker roll than usual took away {amount}"
    return f"{opening}, {joined} {dice}" if opening else dice


def _risk(before: State, action: str) -> str:
    known = odds(before)
    chances = known.take_over if action == "take_over" else known.roll
    failure = chances.bust + chances.wipe_out if chances else 0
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


def _faces(before: State, choice: Choice) -> str:
    rolled = turn_of(before).rolled
    return " ".join(map(str, sorted(rolled[die] for die in choice.dice)))


def _points(number: int) -> str:
    return f"{number:,} {'point' if number == 1 else 'points'}"


def _times(number: int) -> str:
    return f"{number} {'time' if number == 1 else 'times'}"


def _dice(number: int) -> str:
    return "die" if number == 1 else "dice"
