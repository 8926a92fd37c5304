import re

import pytest

from games.models import Roll
from tests.games.history.helpers import (
    played,
)
from tests.support.admin import words


@pytest.mark.parametrize(
    ("path", "section"), [("game/", "Games"), ("roll/", "Rolls"), ("roll/fairness/", "Fairness")]
)
def test_the_menu_marks_the_open_section(head, path, section):
    page = head.get(f"/admin/games/{path}").text

    assert re.findall(r'aria-current="page">(\w+)', page) == [section]


def test_rolls_and_fairness_ask_which_pupil_is_meant(school, head):
    school.add_pupil("Ann", "Zhang", school.class_5b)
    played(school)
    own = Roll.objects.filter(player_id=school.ann.id).count()

    assert "Which pupil? Ann Archer 4A" in words(head.get("/admin/games/roll/?q=ann"))
    assert "No pupil here is called" in words(head.get("/admin/games/roll/fairness/?q=zed"))
    assert f"These {own} rolls" in words(head.get("/admin/games/roll/fairness/?q=archer"))
    export = head.get("/admin/games/roll/?q=archer&format=csv").getvalue()
    assert export.count(b"Ann Archer") == export.count(b"\n") - 1 == own
