import json
import re
from html import unescape
from urllib.parse import urljoin

import pytest
from django.contrib import admin
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.history.admin import games as game_pages
from games.models import Game, Move, Roll
from games.records.verifier import fingerprint
from mathpro.schools.models import AuditEntry, Classroom, Player, School, Staff, Token
from tests.games.history.helpers import (
    CLIMB,
    RUMMY,
    browser_of,
    crawl,
    fix_secrets,
    played,
    record_of,
    triggers_dropped,
)
from tests.support.dice import load_dice
from tests.support.stack import PASSWORD
from tests.support.tournaments import draft_tournament, start_tournament
from tournaments.models import Replay, Tournament

LISTS = [f"/admin/{m._meta.app_label}/{m._meta.model_name}/" for m in admin.site._registry]


@pytest.fixture
def head(school):
    return browser_of(school.organiser)


@pytest.fixture
def operator(db):
    return browser_of(Staff.objects.create_superuser("operator", PASSWORD))


def words(response):
    assert response.status_code == 200
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def page_of(game):
    return f"/admin/games/game/{game['id']}/change/"


def fill(school, name="Cup"):
    """A row or more for every list."""
    draft_tournament(school.organiser, [school.ann, school.ben], name=name)
    return played(school)


def test_organisers_sign_in_and_teachers_do_not(school):
    teacher = Staff.objects.get(id=school.teacher.id)
    teacher.set_password(PASSWORD)
    teacher.save()

    for username, status in (school.username, 302), (teacher.username, 200):
        form = {"username": username, "password": PASSWORD}
        assert Client().post("/admin/login/", form).status_code == status
    game = played(school)
    for path in *LISTS, "/admin/games/roll/fairness/", urljoin(page_of(game), "../record/"):
        for client in Client(), browser_of(teacher):
            assert client.get(path)["Location"].startswith("/admin/login/")


def test_no_page_shows_another_school_or_any_credential(school, outsider, head, operator):
    fill(school)
    Player.objects.filter(school=outsider.id).update(last_name="Elsewhere")
    Classroom.objects.filter(id=outsider.class_4a.id).update(name="Elsewhere 4")
    fill(outsider, "Elsewhere Cup")
    credentials = [
        *Player.objects.values_list("card_nonce", "code_digest"),
        *Staff.objects.values_list("password"),
        *Token.objects.values_list("digest"),
        *Tournament.objects.values_list("board_key", "draw_seed"),
        school.organiser.get(f"players/{school.ann.id}/card/").values(),
    ]

    own, every = ("".join(crawl(client).values()) for client in (head, operator))

    assert "Ann Archer" in own
    for theirs in "Elsewhere", "Vale", str(outsider.id), outsider.ann.id:
        assert theirs not in own
        assert theirs in every
    assert [each for row in credentials for each in row if each in own + every] == []


def test_another_schools_rows_cannot_be_reached_by_address(school, outsider, head):
    theirs = fill(outsider)

    for model, path in zip(admin.site._registry, LISTS, strict=True):
        school_path = admin.site.get_model_admin(model).school_path
        row = model.objects.filter(**{school_path: outsider.id}).first()
        for page in "change", "history", "do/edit", "do/void":
            assert head.get(f"{path}{row.pk}/{page}/").status_code == 404
    assert head.get(urljoin(page_of(theirs), "../record/")).status_code == 404
    for query in f"player={outsider.ann.id}", f"game={theirs['id']}", f"school={outsider.id}":
        assert "No rolls match" in words(head.get(f"/admin/games/roll/?{query}"))
    lookup = "app_label=games&model_name=seat&field_name=player&term=Ann"
    assert outsider.ann.id not in head.get(f"/admin/autocomplete/?{lookup}").text


def test_a_list_cannot_be_filtered_by_a_hidden_column(school, head):
    assert head.get("/admin/schools/staff/?password__startswith=m").status_code == 400
    assert head.get("/admin/schools/player/?card_nonce__gt=8").status_code == 400
    assert head.get("/admin/games/game/?secret__value__isnull=0").status_code == 400


def test_not_even_an_operator_can_write_or_delete_a_row_directly(school, operator):
    fill(school)

    for model, path in zip(admin.site._registry, LISTS, strict=True):
        row, count = model.objects.first(), model.objects.count()
        for page in f"{row.pk}/change/", f"{row.pk}/delete/", *["add/"] * (model is not School):
            assert operator.post(path + page, {"post": "yes"}).status_code == 403
        operator.post(path, {"action": "delete_selected", "_selected_action": row.pk, "post": "y"})
        assert model.objects.count() == count


def test_games_are_found_by_pupil_class_tournament_date_and_id(school, head):
    practice = played(school, players=[school.cleo])
    path = start_tournament(school.organiser, [school.ann, school.ben], name="Spring Cup")
    cup = school.organiser.get(path)["id"]
    match = school.organiser.start_game([school.ann, school.ben])
    Game.objects.filter(id=match["id"]).update(tournament_id=cup)
    Game.objects.filter(id=practice["id"]).update(
        created_at="2020-03-01T23:59Z", turn_started_at="2020-03-02T00:05Z"
    )

    for query, game in {
        "q=cleo+cole": practice,
        "q=5b": practice,
        "q=cléo+5b": practice,
        "q=Archer,+Ann": match,
        "q=spring": match,
        f"q={match['id'][:13]}": match,
        f"player={school.ben.id}": match,
        f"classroom={school.class_4a.id}": match,
        f"tournament={cup}": match,
        "until=2020-03-01": practice,
        "since=2020-03-02&until=2020-03-02": practice,
        "since=2020-03-03": match,
        "status=finished": practice,
    }.items():
        found = head.get(f"/admin/games/game/?{query}").context["cl"].result_list
        assert [str(each.id) for each in found] == [game["id"]], query


@pytest.mark.parametrize("path", ["game/", "roll/", "roll/fairness/"])
def test_a_bad_search_says_why(head, path):
    said = words(head.get(f"/admin/games/{path}?since=0001-01-01&player=x&q=%00&classroom=y"))

    for reason in "1970-01-01", "valid UUID", "Null characters", "valid choice":
        assert reason in said


@pytest.mark.parametrize(
    ("path", "section"), [("game/", "Games"), ("roll/", "Rolls"), ("roll/fairness/", "Fairness")]
)
def test_the_menu_marks_the_open_section(head, path, section):
    page = head.get(f"/admin/games/{path}").text

    assert re.findall(r'aria-current="page">(\w+)', page) == [section]


def test_a_game_is_shown_move_by_move(school, head, monkeypatch):
    load_dice(monkeypatch, (4, 5), (2, 2))
    game = school.ann.start_game([school.ann, school.ben], {"game": "climbup", "turns": 1})
    game = school.ann.move(game, "roll")["game"]
    game = school.teacher.move(game, "bank")["game"]
    school.ben.move(game, "roll")

    response = head.get(page_of(game))

    assert re.search(
        r"Round 1 1 [\d:]{8} \+\d+ s Ann Archer own card Rolled 4 5 9 0 0 "
        r"2 [\d:]{8} \+\d+ s hill-4A \(staff\) Banked \+9 9 0 "
        r"3 [\d:]{8} \+\d+ s Ben Baker own card Rolled 2 2 Wipe-out 9 0 Proof",
        words(response),
    )
    assert "This game verifies" in words(response)
    assert f"Ann Archer {Player.objects.get(id=school.ann.id).alias} 4A" in words(response)
    assert fingerprint(record_of(school, game)) in response.text
    download = head.get(urljoin(page_of(game), "../record/"))
    assert json.loads(download.content) == record_of(school, game)


def test_kept_dice_are_drawn_in_their_colours_a_page_at_a_time(school, head, monkeypatch):
    fix_secrets(monkeypatch)
    monkeypatch.setattr(game_pages, "MOVES_PER_PAGE", 1)
    game = played(school, RUMMY)
    roll, keep = record_of(school, game)["moves"][:2]

    drawn = re.findall(r'"die (\w+) (\w+)"[^>]*>(\d+)', head.get(f"{page_of(game)}?page=2").text)

    kept = [die for die in roll["roll"]["dice"] if die["id"] in keep["dice"]]
    assert drawn == [(die["color"], die["level"], str(die["face"])) for die in kept] != []


def test_an_altered_game_shows_where_even_if_it_cannot_be_drawn(school, head):
    game = played(school)

    with triggers_dropped():
        Move.objects.filter(number=2).update(score=999)
        altered = head.get(page_of(game))
        Roll.objects.update(faces=[[99, 1]])
        wrecked = head.get(page_of(game))

    assert "does not verify Move 2 is wrong" in words(altered)
    assert re.search(r'id="move-2" class="[^"]*wrong"', altered.text)
    assert "does not verify Its stored" in words(wrecked)


def test_names_stay_text(school, head):
    Player.objects.update(first_name="<script>x</script>")
    Classroom.objects.filter(id=school.class_4a.id).update(name="<script>y")
    fill(school, "<script>z")

    pages = "".join(text for text in crawl(head).values() if "<!DOCTYPE html>" in text)

    assert "&lt;script&gt;x" in pages
    assert not re.search("<script>[xyz]", pages)


def test_rolls_and_fairness_ask_which_pupil_is_meant(school, head):
    school.add_pupil("Ann", "Zhang", school.class_5b)
    played(school)
    own = Roll.objects.filter(player_id=school.ann.id).count()

    assert "Which pupil? Ann Archer 4A" in words(head.get("/admin/games/roll/?q=ann"))
    assert "No pupil here is called" in words(head.get("/admin/games/roll/fairness/?q=zed"))
    assert f"These {own} rolls" in words(head.get("/admin/games/roll/fairness/?q=archer"))
    export = head.get("/admin/games/roll/?q=archer&format=csv").getvalue()
    assert export.count(b"Ann Archer") == export.count(b"\n") - 1 == own


def test_an_operator_voids_and_replays_a_game_through_the_service(school, operator):
    game = played(school)
    form = urljoin(page_of(game), "../do/void/")

    assert "required" in words(operator.post(form, {"reason": " "}))
    said = words(operator.post(form, {"reason": "Wrong card", "replay": "on"}, follow=True))

    assert "Void: this game does not count Wrong card" in said
    assert "game.void by operator" in said
    assert "see the replay" in said
    assert Replay.objects.get().game.commitment != game["commitment"]
    assert "cannot be done" in words(operator.post(form, {"reason": "Again"}, follow=True))


def test_a_refused_correction_gives_its_reason_and_changes_nothing(school, head):
    game = played(school, CLIMB)
    school.organiser.delete(f"players/{school.ben.id}/")

    refused = head.post(urljoin(page_of(game), "../do/void/"), {"reason": "x", "replay": "on"})

    assert "has been erased" in words(refused)
    assert Game.objects.get().status == "finished"


def test_every_change_goes_through_a_service_and_into_the_audit_log(school, head):
    def do(model, id, slug, **form):
        return head.post(f"/admin/{model}/{id}/do/{slug}/", form)

    cup = school.organiser.get(draft_tournament(school.organiser, [school.ann, school.ben]))["id"]
    teacher, began = school.teacher.id, list(AuditEntry.objects.values_list("id", flat=True))

    do("schools/school", school.id, "add-classroom", name="6C")
    do("schools/school", school.id, "add-staff", username="t", password=PASSWORD, role="teacher")
    do("schools/classroom", school.class_5b.id, "edit", name="5C", year="5")
    do("schools/classroom", school.class_5b.id, "add-pupil", first_name="Dev")
    do("schools/classroom", school.class_5b.id, "sign-out")
    do("schools/player", school.ben.id, "edit", first_name="Benji", classroom=school.class_5b.id)
    do("schools/player", school.ann.id, "new-card")
    do("schools/staff", teacher, "edit", username="u", role="teacher", is_active="on")
    do("schools/staff", teacher, "password", password=PASSWORD)
    for verb in "start", "pause", "resume", "finish":
        do("tournaments/tournament", cup, verb)

    assert [each.action for each in AuditEntry.objects.exclude(id__in=began).order_by("at")] == [
        *("classroom.create", "staff.create", "classroom.update", "player.create"),
        *("classroom.logout", "player.update", "card.reissue", "staff.update", "staff.update"),
        *("tournament.start", "tournament.pause", "tournament.resume", "tournament.finish"),
    ]
    school.ann.get("me/", status=401)
    assert school.organiser.get(f"players/{school.ben.id}/")["name"] == "Benji"
    assert "already has a classroom" in words(
        do("schools/classroom", school.class_4a.id, "edit", name="6c")
    )
    assert "needs an organiser" in words(
        do("schools/staff", school.organiser.id, "edit", username="hill", role="teacher")
    )


def test_only_an_operator_adds_a_school(head, operator):
    form = {"name": "Dale", "username": "dale", "password": PASSWORD}

    assert head.post("/admin/schools/school/add/", form).status_code == 403
    assert operator.post("/admin/schools/school/add/", form).status_code == 302
    assert Staff.objects.get(username="dale").school.name == "Dale"


def test_pages_take_the_same_queries_at_any_size(school, head):
    def count(path):
        with CaptureQueriesContext(connection) as queries:
            assert head.get(path).status_code == 200
        return len(queries)

    small = [count(path) for path in (page_of(fill(school)), *LISTS)]
    fill(school)
    game = played(school, RUMMY, [school.ann, school.ben, school.cleo])
    school.organiser.post("classrooms/", {"name": "6C"})
    school.organiser.post("staff/", {"username": "new", "password": PASSWORD})
    school.add_pupil("Dev", "Dean", school.class_5b)

    assert [count(path) for path in (page_of(game), *LISTS)] == small
    assert max(small[1:]) <= 8
