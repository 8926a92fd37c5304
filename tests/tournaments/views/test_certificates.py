import re

import pytest

from mathpro.schools.models import Player


def awards(day, query=""):
    page = day.staff.request("GET", f"{day.path}certificates/?{query}").text
    found = re.findall(r"<h1><bdi>(.*?)</bdi>.*?<h2>(.*?)</h2>", page, re.S)
    return [(name, re.sub("</?bdi>", "", award)) for name, award in found]


@pytest.fixture
def day(new_day, school):
    """A round robin that ends in the order of entry."""
    day = new_day(5, format="round_robin")
    Player.objects.filter(id__in=day.ids[3:]).update(classroom=school.class_5b)
    day.staff.get(f"{day.path}certificates/", 409)
    day.play_to_the_end()
    return day


def test_everyone_who_played_gets_one_and_the_first_three_are_placed(day):
    day.staff.patch(f"players/{day.ids[0]}/", {"first_name": "<i>Ann"})

    assert awards(day) == [
        ("&lt;i&gt;Ann Archer", "1st place"),
        ("Ben Baker", "2nd place"),
        ("Cleo Cole", "3rd place"),
        ("Pupil 3", "Well played!"),
        ("Pupil 4", "Well played!"),
    ]


def test_the_disqualified_and_the_erased_are_passed_over(day):
    day.set_status(day.ids[0], "disqualified")
    day.staff.delete(f"players/{day.ids[2]}/")

    assert awards(day, "top=3") == [("Ben Baker", "1st place"), ("Pupil 3", "3rd place")]


def test_a_class_has_its_own_winners_and_its_own_certificate(day, school):
    in_class = awards(day, f"top=2&classroom={school.class_5b.id}")

    assert in_class == [("Cleo Cole", "3rd place"), ("Pupil 3", "2nd place in 5B")]
    assert awards(day, "classes=true") == [("4A", "1st place"), ("5B", "2nd place")]
