import csv
from collections import Counter, defaultdict
from datetime import timedelta
from uuid import UUID

import pytest
import time_machine
from django.utils import timezone

from games.models import Seat
from games.reviews.models import PlayedGame, PlayedTotal, Review
from games.reviews.services import reviews
from games.reviews.tasks import sweep_coaching
from games.services.due_moves import time_out
from mathpro.learning.facts import FACTS
from tests.mathpro.learning.helpers import (
    SHORT,
    SUNDAY,
    Term,
    parents_page,
    roll_and_bank,
    store_answers,
)
from tests.support.api import at_once
from tests.support.dice import load_dice
from tests.support.sums import answer

pytestmark = pytest.mark.usefixtures("patient_reviews")


def progress(pupil, query=""):
    return pupil.get(f"players/{pupil.id}/progress/?{query}")


def test_every_report_equals_a_recount(school, monkeypatch):
    term = Term(school, monkeypatch)
    head, room = school.organiser, f"classrooms/{school.class_4a.id}/"
    head.patch(f"players/{school.ben.id}/", {"fluent_seconds": None})
    limits = {school.ann.id: 6000, school.ben.id: 10**9}
    periods = {
        "": [0, 1, 2, 3],
        "since=2026-03-08&until=2026-03-15": [1, 2],
        "until=2026-01-01": [],
    }
    for query, weeks in periods.items():
        rows, statuses = [], defaultdict(Counter)
        for pupil, name in zip(term.pupils, ("Ann Archer", "Ben Baker"), strict=True):
            true, shown = term.recount(pupil, weeks, limits[pupil.id]), progress(pupil, query)
            assert {name: shown[name] for name in true} == true
            assert len(shown["weeks"]) == len(weeks)
            for week, row in zip(weeks, shown["weeks"], strict=True):
                starts = str((SUNDAY + timedelta(weeks=week, days=-6)).date())
                assert row == {"starts": starts} | figures(term.recount(pupil, [week], 0))
            fluent = sum(fact["status"] == "fluent" for fact in true["facts"])
            rows.append(
                {"player": {"id": pupil.id, "name": name, "alias": None}, "fluent": fluent}
                | figures(true)
            )
            for fact in true["facts"]:
                statuses[fact["operator"], *fact["terms"]][fact["status"]] += 1

        assert head.list(f"{room}progress/?{query}") == rows
        text = head.request("GET", f"{room}progress/?{query}&format=csv").getvalue()
        assert list(csv.DictReader(text.decode("utf-8-sig").splitlines())) == [
            {"name": row.pop("player")["name"]} | {k: str(v) for k, v in row.items()}
            for row in rows
        ]
        assert {
            (row["operator"], *row["terms"]): Counter(
                {status: row[status] for status in ("fluent", "accurate", "learning")}
            )
            for row in head.list(f"{room}facts/?{query}")
        } == statuses

    whole = progress(school.ann)
    assert all(whole["decisions"].values())
    assert {fact["status"] for fact in whole["facts"]} == {"fluent", "accurate", "learning"}
    head.patch("school/", {"time_zone": "Pacific/Auckland"})
    assert progress(school.ann)["weeks"][0]["starts"] == "2026-03-02"


def figures(report):
    decisions = {"decisions": report["decisions"]["count"], "best": report["decisions"]["best"]}
    return {"games": report["games"], **report["sums"], **decisions}


@pytest.mark.parametrize(
    ("counted", "habit"),
    [
        ((19, 19, 0), "unknown"),
        ((40, 3, 0), "balanced"),
        ((40, 9, 5), "balanced"),
        ((40, 10, 5), "too_careful"),
        ((40, 0, 4), "too_bold"),
    ],
)
def test_a_habit_needs_enough_decisions_and_a_clear_lean(school, counted, habit):
    seat = Seat.objects.get(game=school.ann.start_game([school.ann])["id"])
    columns = dict(zip(("decisions", "too_careful", "too_bold"), counted, strict=True))
    PlayedGame.objects.create(seat=seat, player=seat.player, at=SUNDAY, **columns)

    assert progress(school.ann)["habit"] == habit


def test_a_fact_stands_as_it_did_at_the_periods_end_however_late_that_begins(school):
    learnt = [(SUNDAY, fact, True, 900) for fact in list(FACTS)[:28] * 2]
    slips = [(SUNDAY + timedelta(weeks=2), "2+2", False, 900)] * 2
    store_answers(school.ann, *learnt, *slips)
    room = f"classrooms/{school.class_4a.id}/"

    for query, fluent in {
        "since=2026-03-08&until=2026-03-14": 28,
        "since=2026-03-08": 27,
        "since=2026-04-01": 27,
    }.items():
        statuses = Counter(fact["status"] for fact in progress(school.ann, query)["facts"])
        assert statuses == Counter(fluent=fluent, learning=28 - fluent)
        assert school.teacher.list(f"{room}progress/?{query}")[0]["fluent"] == fluent
        assert sum(row["fluent"] for row in school.teacher.list(f"{room}facts/?{query}")) == fluent
        page = parents_page(school.ann, query)
        assert f"{fluent} known well" in page
        assert ("Worth trying at home: 2 + 2" in page) == (fluent == 27)


@pytest.mark.parametrize(
    ("first_day", "weeks"),
    [
        ("monday", {"2026-02-23": 3, "2026-03-02": 1}),
        ("saturday", {"2026-02-21": 1, "2026-02-28": 3}),
        ("sunday", {"2026-02-22": 2, "2026-03-01": 2}),
    ],
)
def test_weeks_begin_on_the_schools_first_day(school, first_day, weeks):
    friday_to_monday = [SUNDAY + timedelta(days=days) for days in range(-2, 2)]
    store_answers(school.ann, *[(at, "", True, 900) for at in friday_to_monday])
    head = school.organiser
    assert head.get("school/")["week_starts"] == "monday"

    head.patch("school/", {"week_starts": first_day})

    assert {week["starts"]: week["answered"] for week in progress(school.ann)["weeks"]} == weeks
    assert school.teacher.get("me/")["week_starts"] == first_day
    head.patch("school/", {"week_starts": "friday"}, 400)
    school.teacher.patch("school/", {"week_starts": "sunday"}, 403)


def counts(pupil):
    """Their games and decisions, on which their running totals must agree."""
    shown = progress(pupil)
    total = PlayedTotal.objects.filter(player=pupil.id).first() or PlayedTotal()
    assert (total.games, total.decisions) == (shown["games"], shown["decisions"]["count"])
    return shown["games"], shown["decisions"]["count"]


def test_only_a_childs_own_moves_in_games_that_count_are_their_decisions(school, monkeypatch):
    load_dice(monkeypatch, (7, 5))
    ann, teacher = school.ann, school.teacher

    timed_out = ann.start_game([ann], SHORT, turn_seconds=5)
    time_out(UUID(timed_out["id"]), watched_until=timezone.now() + timedelta(days=1))
    ann.move(school.ben.start_game([school.ben, ann]), "resign")
    ann.move(ann.start_game([ann]), "roll")
    assert counts(ann) == (0, 0)

    roll_and_bank(teacher, teacher.start_game([ann], SHORT))
    assert counts(ann) == (1, 0)
    roll_and_bank(teacher, teacher.start_game([ann], SHORT, one_screen=True))
    assert counts(ann) == (2, 1)
    own = roll_and_bank(ann, ann.start_game([ann], SHORT))
    assert counts(ann) == (3, 2)
    teacher.post(f"games/{own['id']}/void/", {"reason": "Wrong card"}, 200)
    assert counts(ann) == (2, 1)
    ann.post("games/", {"rules": SHORT, "players": [ann.id], "one_screen": True}, 400)


def test_a_job_counts_practice_games_once_nobody_is_moving(school, monkeypatch, settings):
    load_dice(monkeypatch, (7, 5))
    settings.REDIS_URL = ""
    with time_machine.travel(timezone.now(), tick=False) as clock:
        roll_and_bank(school.ann, school.ann.start_game([school.ann], SHORT))
        sweep_coaching()
        assert not PlayedGame.objects.exists()

        clock.shift(5)
        sweep_coaching()

    assert PlayedGame.objects.get().too_careful == 1


@pytest.mark.django_db(transaction=True)
def test_a_game_voided_while_it_is_counted_does_not_count(school, monkeypatch):
    load_dice(monkeypatch, (7, 5))
    for _ in range(5):
        id = roll_and_bank(school.ann, school.ann.start_game([school.ann], SHORT))["id"]
        at_once(
            lambda id=id: reviews.advance_review(UUID(id), seconds=60),
            lambda id=id: reviews.advance_review(UUID(id), seconds=60),
            lambda id=id: school.organiser.post(f"games/{id}/void/", {"reason": "Bell"}, 200),
        )

    assert counts(school.ann) == (0, 0)
    assert not Review.objects.filter(counted=False).exists()


def test_the_class_grid_names_who_gets_a_fact_wrong(school, monkeypatch):
    load_dice(monkeypatch, (7, 5))
    room = f"classrooms/{school.class_4a.id}/"
    game = school.ann.move(school.ann.start_game([school.ann, school.ben]), "roll")["game"]
    answer(school.ann, game, (1, 0, 12))
    answer(school.ben, game, (1, 0, 13))

    [row] = school.teacher.list(f"{room}facts/")

    assert (row["learning"], [each["name"] for each in row["getting_it_wrong"]]) == (
        2,
        ["Ben Baker"],
    )
    assert progress(school.ben)["next_step"]["text"] == "Work on 5 + 7. Play ClimbUp!"
    school.teacher.patch(f"players/{school.ben.id}/", {"status": "left"})
    assert school.teacher.list(f"{room}facts/")[0]["getting_it_wrong"] == []


def test_a_bad_period_and_a_class_too_large_get_a_clear_refusal(school, monkeypatch):
    room = f"classrooms/{school.class_4a.id}/"
    for path in f"players/{school.ann.id}/progress/", f"{room}progress/", f"{room}facts/":
        assert school.teacher.get(f"{path}?since=soon", 400)["params"]["fields"] == ["since"]

    monkeypatch.setattr("mathpro.learning.services.progress.MAX_PUPILS", 1)

    assert school.teacher.get(f"{room}progress/", 409)["code"] == "class_too_large"
