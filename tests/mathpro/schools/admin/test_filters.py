import re
from uuid import uuid4

import pytest

from mathpro.schools.models import AuditEntry, Classroom, Player
from tests.support.admin import LISTS, fill, words
from tests.support.tournaments import draft_tournament
from tournaments.models import Standing, Tournament

# The fields of each list's search form, besides `q` and an operator's `school`.
PARAMETERS = {
    "schools/school": "",
    "schools/classroom": "year",
    "schools/player": "classroom",
    "schools/signin": "player since until",
    "schools/staff": "role",
    "schools/auditentry": "target since until",
    "games/game": "player classroom tournament since until status",
    "games/roll": "game player classroom tournament since until outcome",
    "games/roll/fairness": "game player classroom tournament since until outcome",
    "tournaments/tournament": "since until status",
    "tournaments/competition": "since until",
    "tournaments/standing": "classroom tournament",
}


def found(client, page, **query):
    return list(client.get(f"/admin/{page}/", query).context["cl"].result_list)


def test_each_list_is_searched_and_filtered(school, outsider, head, operator):
    fill(school)
    other = school.organiser.get(draft_tournament(school.organiser, [school.cleo], name="Shield"))
    Player.objects.filter(id=school.ann.id).update(first_name="Zoë", last_name="O'Brien")
    Tournament.objects.filter(name="Cup").update(created_at="2020-03-01T23:59Z", status="finished")
    AuditEntry.objects.filter(target=other["id"]).update(at="2020-03-01T23:59Z", reason="Rain")
    zoe, cleo = (Player.objects.get(id=each.id) for each in (school.ann, school.cleo))
    cup, shield = Tournament.objects.order_by("name")
    cleos, entries = Standing.objects.get(player=cleo), AuditEntry.objects.filter(reason="Rain")

    for page, query, rows in [
        ("schools/player", {"q": "OBRIEN, zoe"}, [zoe]),
        ("schools/player", {"classroom": school.class_5b.id}, [cleo]),
        ("schools/classroom", {"q": "5b"}, [school.class_5b]),
        ("schools/classroom", {"year": "4"}, [school.class_4a]),
        ("schools/staff", {"q": "HILL", "role": "organiser"}, [cup.owner]),
        ("schools/staff", {"role": "teacher"}, []),
        ("schools/auditentry", {"q": "rain"}, entries),
        ("schools/auditentry", {"target": shield.id}, entries),
        ("schools/auditentry", {"since": "2020-03-01", "until": "2020-03-01"}, entries),
        ("tournaments/tournament", {"q": "shi"}, [shield]),
        ("tournaments/tournament", {"status": "finished"}, [cup]),
        ("tournaments/tournament", {"since": "2020-03-02"}, [shield]),
        ("tournaments/standing", {"q": "cléo"}, [cleos]),
        ("tournaments/standing", {"classroom": school.class_5b.id}, [cleos]),
        ("tournaments/standing", {"tournament": shield.id}, [cleos]),
    ]:
        assert set(found(head, page, **query)) == set(rows), (page, query)
    assert len(found(operator, "schools/player", q="cleo")) == 2
    assert found(operator, "schools/player", q="cleo", school=school.id) == [cleo]
    assert found(operator, "tournaments/standing", school=outsider.id) == []


def test_filters_offer_only_the_organisers_own_school(school, outsider, head):
    Classroom.objects.filter(school=outsider.id).update(year="Elsewhere")
    fill(school)

    assert "Elsewhere" not in head.get("/admin/schools/classroom/").text
    assert "an unknown pupil" in words(head.get(f"/admin/games/game/?player={outsider.ann.id}"))
    assert head.get(f"/admin/schools/player/?school={outsider.id}").status_code == 400


def test_a_filter_with_no_choices_still_filters(school, head):
    fill(school)
    Classroom.objects.update(year="")

    assert found(head, "schools/classroom", year="4") == []


@pytest.mark.parametrize("page", PARAMETERS)
def test_empty_values_are_ignored_and_bad_ones_do_no_harm(school, operator, page):
    fill(school)
    names = ["q", "school", *PARAMETERS[page].split()]

    def rows(query):
        response = operator.get(f"/admin/{page}/", query)
        assert response.status_code == 200, query
        return len(re.findall("<tr|<svg", response.text))

    assert rows(dict.fromkeys(names, "")) == rows({})
    for name in names:
        for value in "\0", '"', "9999-12-31", "a " * 2000, uuid4():
            rows({name: value})


def test_every_list_has_its_parameters_checked():
    assert set(LISTS) <= {f"/admin/{page}/" for page in PARAMETERS}


def test_autocompletion_is_closed(head):
    query = "app_label=games&model_name=seat&field_name=player&term=%00"

    assert head.get(f"/admin/autocomplete/?{query}").status_code == 404
