"""Nor is a teacher: forms forget what was cancelled, and screens offer only what will work."""

import secrets

import pytest
from playwright.sync_api import expect

from tests.mathpro.web.devices import LAPTOP
from tests.support.stack import PASSWORD, wait_for
from tests.support.tournaments import draft_tournament, id_in, start_tournament

pytestmark = pytest.mark.processes


@pytest.fixture
def screen(device):
    return device(LAPTOP).sign_in()


def new_class(head, *names):
    room = head.post("classrooms/", {"name": secrets.token_hex(3)})
    pupils = [head.post("players/", {"first_name": n, "classroom": room["id"]}) for n in names]
    return room, pupils


def test_a_tick_that_was_cancelled_is_not_saved_later(server, screen):
    head = server.head
    room, _ = new_class(head)
    kim = head.post("staff/", {"username": "kim", "password": PASSWORD})
    screen.follow("Staff")
    edit = screen.page.get_by_role("row", name="kim").get_by_role("button", name="Edit")

    edit.click()
    screen.page.get_by_label(room["name"]).check()
    screen.confirm("Go back")
    edit.click()
    screen.confirm("Save")

    assert head.get(f"staff/{kim['id']}/")["classrooms"] == []


def test_a_teacher_is_offered_only_the_pupils_games_and_buttons_that_will_work(server, device):
    head = server.head
    (own, mine), (_, others) = new_class(head, "Mia"), new_class(head, "Noor", "Noor", "Olu")
    head.post("staff/", {"username": "lee", "password": PASSWORD, "classrooms": [own["id"]]})
    path = start_tournament(head, [each["id"] for each in mine + others], rounds=1, table_size=2)
    for game in wait_for(lambda: head.list(f"games/?tournament={id_in(path)}")):
        head.play_out(game)
    wait_for(lambda: head.get(path)["status"] == "finished")
    head.delete(f"players/{others[2]['id']}/")
    teacher, organiser = device(LAPTOP).sign_in("lee"), device(LAPTOP).sign_in()

    def links(screen, table):
        region = screen.page.get_by_role("region", name=table, exact=True)
        region.wait_for()
        return sorted(region.get_by_role("link").all_inner_texts())

    for each in teacher, organiser:
        each.page.goto(f"/#/tournament/{id_in(path)}")
        each.sees("Former pupil")
    assert links(teacher, "Standings") == ["Mia"]
    namesakes = sorted(f"Noor ({each['alias']})" for each in others[:2])
    assert links(organiser, "Standings") == ["Mia", *namesakes]
    teacher.page.get_by_label("Tables").check()
    [table] = links(teacher, "Finished tables")
    teacher.follow(table)
    teacher.sees("Were the dice fair?")
    expect(teacher.button("Void this game")).to_have_count(0)
    organiser.page.goto(teacher.page.url)
    expect(organiser.button("Void this game")).to_be_visible()


def test_a_renamed_school_has_its_new_name_here_and_on_a_colleagues_screen(screen, device):
    colleague = device(LAPTOP).sign_in()
    screen.follow("Staff")
    screen.press("Rename the school")
    screen.fill("School's name", "Hill Park")
    screen.confirm("Save")

    screen.sees("Hill Park")
    colleague.page.reload()
    colleague.sees("Hill Park")


def test_a_pupils_rolls_show_the_points_that_each_made(server, screen):
    head, points = server.head, 0
    _, [pia] = new_class(head, "Pia")
    while not points:
        points = head.move(head.start_game([pia["id"]]), "roll")["move"]["points"]

    screen.page.goto(f"/#/pupil/{pia['id']}")
    screen.page.get_by_label("Rolls", exact=True).check()

    rows = screen.page.get_by_role("region", name="Rolls").get_by_role("row")
    expect(rows.first).to_contain_text("Points at risk")
    expect(rows.get_by_role("cell", name=str(points), exact=True)).to_have_count(1)


def test_typing_a_class_and_clicking_import_imports_into_it(server, screen):
    screen.page.goto("/#/import")
    file = {"name": "list.txt", "mimeType": "text/plain", "buffer": b"Quin Quill\nRae Ross\n"}
    screen.page.locator("input[type=file]").set_input_files(file)
    screen.button("Import 2 pupils").wait_for()

    screen.page.get_by_label("Class, if the list names none").press_sequentially("2 Elm")
    screen.press("Import 2 pupils")

    screen.sees("Your pupils are in")
    [room] = [each for each in server.head.list("classrooms/") if each["name"] == "2 Elm"]
    assert room["pupils"] == 2


def test_entering_nobody_says_so(server, screen):
    screen.page.goto(f"/#/tournament/{id_in(draft_tournament(server.head, []))}")
    screen.press("Enter pupils")

    screen.press("Enter")

    expect(screen.page.get_by_role("dialog")).to_contain_text("Tick who is to be entered.")


def test_an_error_names_no_field_of_the_api_and_goes_with_its_cause(screen, device):
    screen.allow("400")
    screen.follow("Staff")
    screen.fill("Present password", "not-this-one")
    screen.fill("New password", "plum-tree-71")
    screen.press("Change my password")
    expect(screen.page.get_by_role("alert")).to_have_text("That is not your present password.")
    screen.fill("Present password", "n")
    expect(screen.page.get_by_role("alert")).to_have_count(0)

    phone = device()
    phone.allow("400")
    phone.page.goto("/")
    phone.fill("Type the code", "  ")
    phone.press("Let's play")
    expect(phone.page.get_by_role("alert")).to_have_text(
        "Please fill in “Type the code on your card”."
    )


def test_an_empty_class_can_be_deleted(server, screen):
    room, _ = new_class(server.head)
    screen.page.goto(f"/#/class/{room['id']}")

    screen.press("Delete")
    screen.confirm("Delete")

    server.head.get(f"classrooms/{room['id']}/", 404)


def test_one_long_word_leaves_a_lists_other_columns_on_a_phone(server, device):
    word = "Wolfeschlegelsteinhausenbergerdorff" * 2
    room, [long] = new_class(server.head, word)
    server.head.start_game([long["id"]])
    server.head.post("api-keys/", {"name": word})
    phone = device().sign_in()

    for address, table in (
        (f"class/{room['id']}", "Pupils"),
        (f"pupil/{long['id']}", "Games"),
        ("staff", "Keys"),
    ):
        phone.page.goto(f"/#/{address}")
        region = phone.page.get_by_role("region", name=table, exact=True)
        expect(region).to_contain_text(word)
        assert region.evaluate("(box) => box.scrollWidth <= box.clientWidth"), table
