import pytest

from tests.support.messages import sweep
from tests.support.tournaments import results_of


def classes(day):
    return day.standings("classroom_name")


def upheave(school):
    """Move, rename, regrade, leave, archive, erase and delete."""
    head, old, new = school.organiser, school.class_4a.id, school.class_5b.id
    head.patch(f"players/{school.ann.id}/", {"classroom": new})
    head.patch(f"classrooms/{new}/", {"name": "6B", "year": "6"})
    head.patch(f"players/{school.ben.id}/", {"status": "left"})
    head.patch(f"classrooms/{old}/", {"archived": True})
    head.delete(f"players/{school.cleo.id}/")
    head.delete(f"classrooms/{old}/")
    sweep()


def test_an_entry_follows_the_pupil_until_the_end(new_day, school):
    day = new_day(3, rounds=1)

    day.staff.patch(f"players/{school.ann.id}/", {"classroom": school.class_5b.id})

    assert classes(day) == ["5B", "4A", "5B"]
    assert day.show("ended_at") == (None,)
    day.play_to_the_end()
    assert classes(day) == ["5B", "4A", "5B"]


@pytest.mark.parametrize("ending", ["finished", "cancelled"])
def test_nothing_that_happens_to_pupils_or_classes_changes_a_result(new_day, school, ending):
    day = new_day(4, rounds=2)
    day.play_round()
    day.play_round() if ending == "finished" else day.press("cancel")
    sweep()
    filters = ["year=4", "year=5", f"classroom={school.class_4a.id}"]
    before = results_of(day.staff, day.path, filters)

    upheave(school)

    assert day.show("status") == (ending,)
    assert results_of(day.staff, day.path, filters) == before
    assert [row["name"] for row in before["class-standings/?"]] == ["4A", "5B"]
    assert len(before["standings/?year=4"]) == len(before["skill-standings/?year=4"]) == 2
    [entry] = day.staff.get(f"players/{school.ann.id}/export/")["tournaments"]
    assert (entry["classroom_name"], entry["year"]) == ("4A", "4")


def test_a_game_replayed_a_year_later_moves_nobody_to_another_class(new_day, school):
    day = new_day(2, rounds=1)
    day.play_to_the_end()
    day.staff.patch(f"players/{school.ann.id}/", {"classroom": school.class_5b.id})

    day.void(day.round()["tables"][0], replay=True)
    assert (day.show("status"), classes(day)) == (("running",), ["4A", "4A"])
    day.play_to_the_end()

    assert classes(day) == ["4A", "4A"]
