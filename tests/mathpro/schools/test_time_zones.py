import pytest
import time_machine

from tests.games.history.helpers import browser_of
from tests.support.admin import page_of, words
from tests.support.api import Api


@pytest.fixture
def late_game(school):
    """A roll at 21:30 on the 14th in Los Angeles, which is the 15th in UTC."""
    school.organiser.patch("school/", {"time_zone": "America/Los_Angeles"})
    with time_machine.travel("2025-03-15 04:30Z"):
        head = Api.signed_in(school.caller)
        game = head.start_game([school.ann])
        head.move(game, "roll")
    return game


def test_a_school_is_in_utc_until_its_organiser_chooses(school):
    def shown():
        found = school.teacher.get("school/")
        return found["time_zone"], found["time_zone_chosen"], school.ann.get("me/")["time_zone"]

    for name in "Mars/Olympus", "", "../UTC", "localtime", "Europe", None:
        school.organiser.patch("school/", {"time_zone": name}, 400)
    assert shown() == ("UTC", False, "UTC")

    school.organiser.patch("school/", {"time_zone": "Asia/Kolkata"})

    assert shown() == ("Asia/Kolkata", True, "Asia/Kolkata")


def test_a_day_in_a_filter_is_the_schools_and_times_in_the_api_stay_utc(school, late_game):
    head = school.organiser

    [roll] = head.list("rolls/?since=2025-03-14&until=2025-03-14")

    assert roll["at"].startswith("2025-03-15T04:30")
    assert head.list("rolls/?since=2025-03-15") == []
    [entry] = head.list("audit-log/?since=2025-03-14&until=2025-03-15")
    assert entry["at"].startswith("2025-03-15T04:30")
    assert len(head.list("rolls/?since=0001-01-01&until=9999-12-31")) == 1


def test_the_admin_shows_and_filters_by_the_schools_time(school, late_game):
    head = browser_of(school.organiser)

    assert "Friday 14 March 2025, 21:30 PDT" in words(head.get(page_of(late_game)))
    for page, time in ("game", "Fri 14 Mar 2025, 21:30"), ("roll", "14 Mar 2025, 21:30"):
        said = words(head.get(f"/admin/games/{page}/?since=2025-03-14&until=2025-03-14"))
        assert time in said
        assert "Times are in America/Los_Angeles" in said
        assert time not in words(head.get(f"/admin/games/{page}/?since=2025-03-15"))
