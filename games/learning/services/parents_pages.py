"""A pupil's progress in plain words, on a page for their parent. It names no other child."""

import math
from collections.abc import Iterator, Sequence
from typing import Any
from zoneinfo import ZoneInfo

from games.coach.next_steps import in_words
from games.learning.serializers.progress import (
    ProgressShape,
    PupilFactShape,
    WeekShape,
)
from games.learning.services.progress import progress_of
from games.rules.sums import Fact
from mathpro.schools.models import Player
from mathpro.schools.serializers.periods import Span

MAX_PAGES = 200
# With fewer than these, a share says more about chance than about the child.
FEWEST_ANSWERS = 20
FEWEST_MELDS = 10
FEWEST_IN_A_WEEK = 10
FEWEST_WEEKS = 3
WEEKS_DRAWN = 14
FACTS_LISTED = 8
# A change in the share that is right must pass both of these before the page reports it.
CLEAR_CHANGE = 0.05
STANDARD_ERRORS = 2.5

_HABITS = {
    "balanced": "",
    "too_careful": ", and tends to stop too soon",
    "too_bold": ", and tends to roll once too often",
}


def describe_pupils(pupils: Sequence[Player], span: Span, zone: ZoneInfo) -> list[dict[str, Any]]:
    return [_page(each, progress_of(each, span, zone=zone, waiting=0)) for each in pupils]


def _page(pupil: Player, progress: ProgressShape) -> dict[str, Any]:
    sums, name = progress.sums, pupil.first_name
    has_enough = sums.answered >= FEWEST_ANSWERS
    weeks = [week for week in progress.weeks if week.answered >= FEWEST_IN_A_WEEK][-WEEKS_DRAWN:]
    has_trend = len(weeks) >= FEWEST_WEEKS
    by_status = {
        status: [fact for fact in progress.facts if fact.status == status]
        for status in ("fluent", "accurate", "learning")
    }
    missed = [fact for fact in by_status["learning"] if fact.correct < fact.answered]
    missed.sort(key=lambda fact: fact.correct - fact.answered)
    hardest_known = sorted(by_status["fluent"], key=lambda fact: -sum(fact.terms))
    return {
        "pupil": pupil,
        "progress": progress,
        "share": _percent(sums.correct, sums.answered) if has_enough else None,
        "counts": {status: len(facts) for status, facts in by_status.items()},
        "known": _listed(hardest_known),
        "to_practise": _listed(missed),
        "bars": list(_bars(weeks)) if has_trend else [],
        "trend": _trend(weeks) if has_trend else "",
        "choices": _choices(name, progress),
        "shows_melds": progress.melds.count >= FEWEST_MELDS,
    }


def _percent(part: int, whole: int) -> int:
    """Never 100 unless it is all of them."""
    return min(round(100 * part / whole), 100 if part == whole else 99)


def _listed(facts: Sequence[PupilFactShape]) -> list[str]:
    first = facts[:FACTS_LISTED]
    return [in_words(Fact(each.operator, (each.terms[0], each.terms[1]))) for each in first]


def _bars(weeks: Sequence[WeekShape]) -> Iterator[dict[str, Any]]:
    """In a picture 700 wide, whose bars stand on y = 120 and are 100 tall when all is right."""
    for number, week in enumerate(weeks):
        share = _percent(week.correct, week.answered)
        yield {"x": 50 * number, "y": 120 - share, "share": share, "starts": week.starts}


def _trend(weeks: Sequence[WeekShape]) -> str:
    """Compare the earlier half of the weeks with the later. Claim no change that may be chance."""
    half = len(weeks) // 2
    (early, early_right), (late, late_right) = (
        (sum(week.answered for week in part), sum(week.correct for week in part))
        for part in (weeks[:half], weeks[-half:])
    )
    change = late_right / late - early_right / early
    overall = (early_right + late_right) / (early + late)
    standard_error = math.sqrt(overall * (1 - overall) * (1 / early + 1 / late))
    if abs(change) < max(CLEAR_CHANGE, STANDARD_ERRORS * standard_error):
        return "There is no clear change so far: weeks go up and down by chance."
    figures = (
        f"{_percent(early_right, early)} in 100 over the earlier weeks, and "
        f"{_percent(late_right, late)} in 100 over the later ones"
    )
    if change > 0:
        return f"More are right than before: {figures}."
    return f"Fewer are right than before: {figures}. Harder dice can have this effect."


def _choices(name: str, progress: ProgressShape) -> str:
    if progress.habit == "unknown":
        return "There have been too few choices so far to say anything about them."
    best, count = progress.decisions.best, progress.decisions.count
    return f"{name} made the best choice {best:,} times out of {count:,}{_HABITS[progress.habit]}."
