from datetime import timedelta

import pytest

from games.models import Seat
from games.reviews.services import reviews
from mathpro.learning.facts import FACTS
from mathpro.learning.models import Answer
from tests.mathpro.learning.helpers import (
    SHORT,
    SUNDAY,
    Term,
    parents_page,
    roll_and_bank,
    store_answers,
)
from tests.support.admin import words
from tests.support.dice import load_dice

pytestmark = pytest.mark.usefixtures("patient_reviews")


def test_it_names_only_their_child_and_draws_a_trend_only_from_enough(school, monkeypatch):
    Term(school, monkeypatch)
    teacher, path = school.teacher, f"players/{school.ann.id}/progress/?format=html"
    teacher.patch(f"players/{school.ann.id}/", {"first_name": "<b>Ann"})

    whole, short, none = (
        teacher.request("GET", f"{path}&{query}")
        for query in ("", "since=2026-03-15", "until=2026-01-01")
    )

    assert "<b>Ann played 8 games" in words(whole)
    assert "<b>Ann" not in whole.text
    assert "Ben" not in whole.text
    assert whole.text.count("<rect") == 4
    assert "too few weeks" in words(short)
    assert "too little to say" in words(none)
    assert "<svg" not in short.text + none.text
    sheet = teacher.request("GET", f"classrooms/{school.class_4a.id}/progress/?format=html").text
    pages = sheet.split("<article")[1:]
    assert [("Archer" in page, "Baker" in page) for page in pages] == [(True, False), (False, True)]


@pytest.mark.parametrize(
    ("each_week", "right", "said"),
    [
        (15, [8, 8, 10, 10], "no clear change"),
        (100, [53, 53, 75, 75], "More are right than before: 53 in 100"),
        (100, [90, 90, 70, 70], "Fewer are right"),
        (20, [20, 20, 20, 20], "no clear change"),
    ],
)
def test_a_parent_is_told_of_a_change_only_if_chance_would_not_make_it(
    school, each_week, right, said
):
    seat = Seat.objects.get(game=school.ann.start_game([school.ann])["id"])
    common = {"source": seat.id, "player": seat.player, "value": 1, "milliseconds": 1}
    Answer.objects.bulk_create(
        Answer(**common, step=week, sum=n, correct=n < count, at=SUNDAY + timedelta(weeks=week))
        for week, count in enumerate(right)
        for n in range(each_week)
    )

    assert said in words(
        school.ann.request("GET", f"players/{school.ann.id}/progress/?format=html")
    )


def test_a_parent_is_told_of_quick_answers_to_facts_that_were_met_only_once(school):
    marks = [(True, 6000)] * 16 + [(True, 6001)] * 3 + [(False, 900)]
    facts = [(SUNDAY, fact, *mark) for fact, mark in zip(FACTS, marks, strict=False)]
    store_answers(school.ann, *facts, (SUNDAY, "", True, 900))

    page = parents_page(school.ann)

    assert "answered 21 sums. 20 were right at the first try, which is 95 in 100." in page
    assert "In this time, 19 out of 20 were right. Of those, 16 came within 6 seconds." in page
    assert ("0 known well 0 right, but slower 19 met once, right 1 still being learnt") in page
    school.teacher.patch(f"players/{school.ann.id}/", {"fluent_seconds": None})
    assert "19 out of 20 were right. A fact" in parents_page(school.ann)
    assert "second" not in parents_page(school.ann)


def test_one_right_answer_is_never_rounded_to_none(school):
    store_answers(school.ann, *[(SUNDAY, "", n == 0, 900) for n in range(300)])

    assert "1 was right at the first try, which is 1 in 100." in parents_page(school.ann)


def test_a_parent_is_told_of_their_childs_games_that_are_still_to_count(school, monkeypatch):
    load_dice(monkeypatch, (7, 5))
    monkeypatch.setattr(reviews, "advance_review", lambda *args, **kwargs: None)
    roll_and_bank(school.ann, school.ann.start_game([school.ann], SHORT))

    assert "MathPro has yet to look through 1 more game." in parents_page(school.ann)
    assert "yet to look" not in parents_page(school.ben)
    assert "yet to look" not in parents_page(school.ann, "until=2026-01-01")
