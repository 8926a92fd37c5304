from uuid import uuid4

import pytest

from mathpro.schools.models import AuditEntry, Player
from tests.support.api import at_once
from tests.support.messages import sweep
from tests.support.tournaments import start_tournament

NONE = {"updated": 0, "left": 0, "returned": 0, "erased": 0}


def change(staff, *changes, status=200):
    return staff.post("players/bulk/", {"changes": changes}, status)


def stored():
    return list(Player.objects.order_by("id").values()), AuditEntry.objects.count()


def test_a_new_year_is_one_request_that_is_safe_to_repeat(school):
    di = school.add_pupil("Di", "Dunn", school.class_5b)
    changes = (
        {"players": [school.ann.id, school.ben.id], "classroom": school.class_5b.id},
        {"players": [school.cleo.id], "status": "left"},
        {"players": [di.id], "erase": True},
    )

    assert change(school.organiser, *changes) == NONE | {"updated": 2, "left": 1, "erased": 1}
    after = stored()
    assert change(school.organiser, *changes) == NONE

    assert stored() == after
    assert school.ann.get("me/")["classroom_name"] == "5B"
    assert [row["name"] for row in school.organiser.list("players/?status=left")] == ["Cleo Cole"]
    school.organiser.get(f"players/{di.id}/", 404)


def test_a_leaver_comes_back_into_another_class_and_their_old_one_stays_archived(school):
    head, old = school.organiser, f"classrooms/{school.class_5b.id}/"
    change(head, {"players": [school.cleo.id], "status": "left"})
    head.patch(old, {"archived": True})

    back = {"players": [school.cleo.id], "status": "enrolled", "classroom": school.class_4a.id}

    assert change(head, back) == NONE | {"updated": 1, "returned": 1}
    assert head.get(old)["archived"]
    assert len(school.teacher.list("players/")) == 3


def test_one_bad_change_stops_them_all(school, outsider):
    teacher, ben = school.teacher, [school.ben.id]
    archived = teacher.post("classrooms/", {"name": "Old", "archived": True})["id"]
    before = stored()

    for bad in (
        {"players": [uuid4()], "status": "left"},
        {"players": [school.cleo.id], "erase": True},
        {"players": ben, "classroom": school.class_5b.id},
        {"players": ben, "classroom": outsider.class_4a.id},
        {"players": ben, "classroom": archived},
        {"players": ben, "classroom": None},
        {"players": ben, "status": "gone"},
        {"players": ben, "first_name": "Bo"},
        {"status": "left"},
        {"players": [uuid4() for _ in range(1001)], "erase": True},
        {"players": ben * 20_000},
    ):
        change(teacher, {"players": [school.ann.id], "erase": True}, bad, status=400)
        assert stored() == before, bad


def test_a_hidden_pupil_is_like_one_who_does_not_exist(school, outsider):
    def refusal(id):
        said = change(school.teacher, {"players": [id], "erase": True}, status=400)
        return said["detail"].replace(str(id), "")

    outsider.organiser.delete(f"players/{outsider.ben.id}/")

    hidden = school.cleo.id, outsider.ann.id, outsider.ben.id
    assert {refusal(id) for id in hidden} == {refusal(uuid4())}


@pytest.mark.django_db(transaction=True)
def test_erasing_many_while_their_tournaments_are_seated_blocks_neither(school):
    head = school.organiser
    ids = [school.add_pupil(f"Pupil {n}").id for n in range(8)]
    paths = [start_tournament(head, each) for each in (ids, ids[::-1])]

    at_once(sweep, lambda: change(head, {"players": ids[2:6], "erase": True}), sweep)

    assert [head.get(path)["entrant_counts"]["withdrawn"] for path in paths] == [4, 4]
