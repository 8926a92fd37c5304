"""Names that a teacher has corrected, and schools that put the family name first."""

import pytest

from mathpro.schools.models import Player
from tests.mathpro.rosters.helpers import counts, upload
from tests.support.roster_files import workbook
from tests.support.tournaments import draft_tournament
from tournaments.tasks import sweep_tournaments

JAPANESE = "氏名,Class\n森川 花子,4A\n"


@pytest.mark.parametrize("ids", [("1", "2"), ("", "")])
@pytest.mark.parametrize("first_name", ["John", "JON", "Wei"])
def test_the_same_list_does_not_undo_a_correction(school, ids, first_name):
    head = school.organiser
    content = "Id,First name,Last name,Class\n" + "".join(f"{id},Jon,Lee,4A\n" for id in ids)
    pupils = [each["id"] for each in upload(head, content)["players"]]
    head.patch(f"players/{pupils[1]}/", {"first_name": first_name})
    head.patch(f"players/{pupils[1]}/", {"last_name": "Li"})
    again = upload(head, content)
    assert (counts(again), again["warnings"]) == ((0, 0, 2), [])
    assert [each["id"] for each in again["players"]] == pupils
    assert head.get(f"players/{pupils[1]}/")["name"] == f"{first_name} Li"


def test_a_list_that_has_changed_renames_and_an_erasure_leaves_no_former_name(school):
    head = school.organiser
    [pupil] = upload(head, "Id,Name\n1,Jon Lee\n")["players"]
    head.patch(f"players/{pupil['id']}/", {"first_name": "John"})
    assert upload(head, "Id,Name\n1,John Ray\n")["players"][0]["last_name"] == "Ray"
    head.request("DELETE", f"players/{pupil['id']}/")
    assert Player.objects.get(id=pupil["id"]).corrected_from == []


def test_a_header_proposes_the_order_and_every_page_follows_it(school):
    head = school.organiser
    assert upload(head, JAPANESE, dry_run="true")["name_order"] == "family_first"
    assert head.get("school/")["name_order"] == "given_first"
    [pupil] = upload(head, JAPANESE)["players"]
    assert (pupil["first_name"], head.get("school/")["name_order"]) == ("花子", "family_first")
    [later] = upload(head, "Name,Class\nTrần Văn An,4A\n")["players"]
    assert (later["first_name"], later["last_name"]) == ("An", "Trần Văn")
    bot = head.post("players/", {"first_name": "Robo", "last_name": "Two", "bot": "bold"})
    assert bot["name"] == "Robo Two"

    path = draft_tournament(head, [], rounds=1)
    head.post(f"{path}entrants/", {"players": [pupil["id"], later["id"]]}, 200)
    head.post(f"{path}start/", status=202)
    sweep_tournaments()
    [game] = head.list("games/")
    pages = ["players/", f"games/{game['id']}/", f"{path}standings/", f"{path}rounds/1/"]
    for page in (*pages, f"classrooms/{school.class_4a.id}/cards/"):
        shown = str(head.get(page))
        assert ("森川 花子" in shown, "花子 森川" in shown) == (True, False), page


def test_only_an_organiser_sets_the_order_and_a_header_does_not_overrule_them(school):
    head = school.organiser
    upload(school.teacher, JAPANESE, name_order="family_first")
    assert head.get("school/")["name_order"] == "given_first"
    for order, name in ("family_first", "Archer Ann"), ("given_first", "Ann Archer"):
        head.patch("school/", {"name_order": order})
        assert school.ann.get("me/")["name"] == name
    assert counts(upload(head, JAPANESE)) == (0, 0, 1)
    assert head.get("school/")["name_order"] == "given_first"


def test_changing_the_order_for_pupils_who_are_not_listed_is_warned_of(school):
    def warned(api, **fields):
        warnings = upload(api, JAPANESE, **fields)["warnings"]
        return [each["params"] for each in warnings if each["code"] == "school_name_order"]

    head = school.organiser
    assert warned(school.teacher, dry_run="true") == []
    assert warned(head, dry_run="true") == warned(head) == [{"name_order": "family_first"}]
    assert warned(head) == []
    assert warned(head, name_order="given_first") == [{"name_order": "given_first"}]
    everyone = [each["id"] for each in head.list("players/") if each["first_name"].isascii()]
    assert warned(head, name_order="family_first", leave=everyone) == []


def test_names_that_were_split_the_wrong_way_are_put_right(school):
    content = "Name,Class\nMori Hana,4A\n"
    upload(school.organiser, content)
    report = upload(school.organiser, content, name_order="family_first")
    assert (counts(report), report["players"][0]["first_name"]) == ((0, 1, 0), "Hana")


@pytest.mark.parametrize("name", ["Mary Smith", "Mary Jo Smith"])
def test_a_mistaken_family_first_is_put_right_and_adds_nobody_twice(school, name):
    content = f"Name,Class\n{name},4A\n"
    [before] = upload(school.organiser, content, name_order="family_first")["players"]
    [after] = upload(school.organiser, content, name_order="given_first")["players"]
    assert (after["id"], after["last_name"]) == (before["id"], "Smith")


@pytest.mark.parametrize("plan", [[], {"4A": "leave"}, {"0" * 32: "stay"}, {"0" * 32: None}])
def test_a_plan_for_the_new_year_holds_only_ids(school, plan):
    school.organiser.patch("school/", {"new_year_plan": plan}, 400)


def test_messages_quote_names_in_the_schools_order(school):
    head = school.organiser
    head.patch("school/", {"name_order": "family_first"})
    upload(head, "Id,Name,Class\n1,Mori Hana,4A\n2,Sato Ken,4A\n3,Ito Yui,4A\n")
    content = "Id,Name,Class\n1,Kato Rin,4A\n3,Ito Yui,4A\n8,Sato Ken,4A\n9,Nguy?n An,4A\n"
    warned = {each["code"]: each["params"] for each in upload(head, content)["warnings"]}
    assert warned["renamed"] == {"id": "1", "owner": "Mori Hana", "name": "Kato Rin"}
    assert warned["similar_name"]["name"] == "Sato Ken"
    assert warned["lost_letters"] == {"name": "Nguy?n An"}

    swapped = upload(head, "Id,Name\n1,Ito Yui\n3,Kato Rin\n", 400)["params"]
    assert (swapped["owner"], swapped["name"]) == ("Kato Rin", "Ito Yui")
    rows = [["Name", "Class"], ["Abe Jun", "4A"]]
    twice = upload(head, workbook({"One": rows, "Two": rows}), 400)["params"]
    assert (twice["reason"], twice["name"]) == ("name_on_two_sheets", "Abe Jun")
