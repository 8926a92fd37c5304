import re

import pytest
from playwright.sync_api import expect

from tests.mathpro.web.devices import LAPTOP, PHONE_ON_ITS_SIDE, play_out
from tests.mathpro.web.sums import SUBTRACTION, answers_of, asked, sit, start, tap
from tests.support.calls import next_move
from tests.support.stack import wait_for

pytestmark = pytest.mark.processes


def test_enter_answers_a_typed_sum_after_another_button_was_used(server, device, pupils):
    screen = sit(device, pupils[0], start(server, pupils))
    screen.press("Roll")
    answer = asked(screen)
    screen.press("Leave game")
    screen.confirm("Go back")

    screen.type_answer(answer)

    assert wait_for(lambda: answers_of(server, pupils[0]))[0]["value"] == answer
    expect(screen.page.get_by_role("dialog")).to_have_count(0)


def test_your_turn_waits_for_the_buttons_after_a_sum(server, device, pupils):
    screen = sit(device, pupils[0], start(server, pupils[:1]), hurry_ms=0)
    screen.press("Roll")
    asked(screen)
    screen.page.wait_for_timeout(600)

    screen.press("Skip")

    screen.sees("Get ready")
    screen.sees("Your turn!")
    assert screen.button("Roll").get_attribute("aria-disabled") == "false"


def test_nothing_gives_the_answer_away_and_a_wrong_one_is_met_kindly(server, device, pupils):
    ann, ben = pupils
    game = start(server, pupils, sums="all")
    screen, other = sit(device, ann, game), sit(device, ben, game)
    screen.press("Roll")
    answer = asked(screen)

    before = server.head.get(f"games/{game['id']}/")
    faces = {str(die["face"]) for die in before["last_move"]["roll"]["dice"]}
    said = screen.page.locator(".board-area, .seats").evaluate_all(
        "(all) => all.map((e) => e.innerText)"
    )
    read_aloud = screen.page.locator(".board-area").aria_snapshot().partition('group "Keypad"')[0]
    numbers = re.findall(r"(?<!level=)\b\d+\b", f"{said[0]} {read_aloud}")
    assert set(numbers) <= {"0", *faces}
    expect(screen.button(re.compile("^Bank"))).to_have_count(0)
    assert screen.fits()

    tap(screen, answer + 1)
    screen.sees("Not yet.")
    expect(screen.page.get_by_role("img", name="Ten-frames")).to_be_visible()
    screen.page.reload()
    screen.sees("Not yet.")
    tap(screen, answer + 2)
    expect(screen.page.locator(".told output")).to_have_text(str(answer))

    [stored] = wait_for(lambda: answers_of(server, ann))
    assert (stored["value"], stored["correct"]) == (answer + 1, False)
    assert server.head.get(f"games/{game['id']}/")["version"] == before["version"]
    expect(other.page.locator(".question")).to_have_count(0)


def test_answers_wait_out_lost_wifi_and_a_reload_and_hold_up_no_move(server, device, pupils):
    ann = pupils[0]
    screen = sit(device, ann, start(server, [ann], SUBTRACTION | {"turns": 2}))
    screen.allow("answers/")
    screen.page.route("**/answers/", lambda route: route.abort())

    play_out(screen)
    screen.page.reload()
    screen.sees("See every roll")
    assert answers_of(server, ann) == []
    screen.page.unroute("**/answers/")

    moves = server.head.list(f"games/{screen.game_id()}/moves/")
    sums = [
        each for move in moves for each in move["sums"] if each["kind"] in ("dice", "difference")
    ]
    wait_for(lambda: screen.page.wait_for_timeout(50) or len(answers_of(server, ann)) == len(sums))
    assert [each["value"] for each in answers_of(server, ann)] == [each["answer"] for each in sums]


def test_signing_the_class_out_in_mid_turn_loses_no_answer(server, device, pupils):
    ann = pupils[0]
    screen = sit(device, ann, start(server, pupils))
    screen.allow("401")
    screen.press("Roll")

    with screen.page.expect_response("**/answers/"):
        screen.type_answer(asked(screen) + 1)
    server.head.post(f"classrooms/{ann['classroom']}/logout/", status=204)

    assert [each["move"] for each in answers_of(server, ann)] == [1]


def test_the_time_runs_from_when_the_sum_is_seen_and_through_a_reload(server, device, pupils):
    ann = pupils[0]
    screen = sit(device, ann, start(server, [ann]))
    screen.page.clock.install()
    screen.page.reload()
    screen.button("Roll").wait_for()
    screen.page.clock.fast_forward(600_000)
    screen.press("Roll")
    answer = asked(screen)
    screen.page.clock.fast_forward(200_000)
    screen.page.reload()
    asked(screen)

    screen.type_answer(answer)

    [stored] = wait_for(lambda: answers_of(server, ann))
    assert 200_000 <= stored["milliseconds"] < 600_000


def test_a_double_tap_neither_types_a_digit_nor_makes_a_move(server, device, pupils):
    game = start(server, [pupils[0]])
    screen = sit(device, pupils[0], game, hurry_ms=0)
    # Tap whatever has just taken the other's place, in the instant that it appears.
    screen.button("Roll").wait_for()
    screen.page.evaluate("""() => new MutationObserver((changes) => {
        for (const added of changes.flatMap((change) => [...change.addedNodes])) {
            if (added.matches?.(".keypad, .controls")) added.querySelector("button").click();
        }
    }).observe(document.body, { childList: true, subtree: true })""")

    screen.press("Roll")
    asked(screen)
    expect(screen.page.locator("output")).to_have_text("?")
    while not screen.button("Roll").is_visible():
        if screen.sum_asked() is not None:
            screen.type_answer(99)
        screen.page.evaluate("document.querySelector('.keypad .primary')?.click()")

    expect(screen.button("Roll")).to_be_enabled()
    assert server.head.get(f"games/{game['id']}/")["version"] == 1


def test_a_reload_keeps_a_sum_though_others_have_moved_since(server, device, pupils):
    head, ann = server.head, pupils[0]
    game = start(server, pupils)
    screen = sit(device, ann, game, size=PHONE_ON_ITS_SIDE)
    screen.press("Roll")
    answer = asked(screen)
    expect(screen.page.locator(".question .sum")).to_be_in_viewport(ratio=1)
    sum_box, keypad = (
        screen.page.locator(each).bounding_box() for each in (".question", ".keypad")
    )
    assert sum_box["x"] + sum_box["width"] <= keypad["x"]

    head.move(game, "resign", seat=1)
    screen.page.reload()

    assert asked(screen) == answer
    screen.type_answer(answer)
    assert wait_for(lambda: answers_of(server, ann))[0]["move"] == 1


def test_a_waiting_child_may_add_the_others_dice_until_their_own_turn(server, device, pupils):
    head, ben = server.head, pupils[1]
    game = start(server, pupils, {"game": "climbup", "turns": 50})
    screen = sit(device, ben, game)
    screen.page.get_by_label("Add their dice too").check()
    screen.page.goto("/#/")
    screen.sees("Hello,")

    # Until Ann has a roll that scores, with the turn still hers.
    while game["turn"]["seat"] or not game["turn"]["points"]:
        game = head.post(f"games/{game['id']}/moves/", next_move(game))["game"]
    screen.page.goto(f"/#/game/{game['id']}")
    screen.sees(re.compile("Ann.*'s dice"))
    screen.type_answer(asked(screen))

    [stored] = wait_for(lambda: answers_of(server, ben))
    assert (stored["move"], stored["correct"]) == (game["version"], True)
    head.move(game, "bank")
    screen.sees("Your turn!")


def test_a_long_sum_has_its_picture_on_request_and_is_then_not_marked(server, device, pupils):
    head, ann = server.head, pupils[0]
    game = start(server, [ann], {"game": "rummyup"})
    while not game["turn"]["options"]:
        game = head.move(game, "roll")["game"]
    screen = sit(device, ann, game)
    screen.keep_hinted()
    answer = asked(screen)

    screen.press("Help me")
    expect(screen.page.get_by_role("img", name="A number line")).to_be_visible()
    screen.type_answer(answer)

    screen.sees("Points at risk")
    assert answers_of(server, ann) == []


def test_on_one_screen_each_child_is_asked_at_their_own_level(server, device, pupils):
    head, (ann, ben) = server.head, pupils
    cy = head.post("players/", {"first_name": "Cy", "classroom": ann["classroom"], "sums": "off"})
    screen = device(LAPTOP).sign_in()
    screen.follow("One screen")
    room = head.get(f"classrooms/{ann['classroom']}/")["name"]
    screen.page.get_by_role("combobox", name="Class").select_option(label=room)
    screen.page.get_by_role("combobox", name="Game").select_option(label="Subtraction")
    screen.page.get_by_label("2 turns").check()
    expect(screen.page.get_by_label("Cy", exact=True)).to_be_visible()
    for name in "Ann", "Ben", "Cy":
        screen.page.get_by_label(name, exact=True).check()
    screen.press("Start the game")

    play_out(screen)

    moves = head.list(f"games/{screen.game_id()}/moves/")
    for seat, pupil in enumerate([ann, ben]):
        rolls = {move["number"] for move in moves if move["seat"] == seat and move["roll"]}
        assert {each["move"] for each in answers_of(server, pupil)} == rolls
    assert answers_of(server, cy) == []


def test_a_pupil_and_their_teacher_see_the_progress(server, device, pupils):
    ann = pupils[0]
    game = server.head.move(start(server, [ann]), "roll")["game"]
    wrong = {"move": 1, "sum": 0, "value": 99, "milliseconds": 1}
    server.head.post(f"games/{game['id']}/answers/", {"seat": 0, "answers": [wrong]}, 200)
    fact = " + ".join(map(str, sorted(game["last_move"]["sums"][0]["terms"])))

    child = device().scan(ann["code"])
    child.follow("My maths")
    child.sees(f"Keep trying {fact}.")
    expect(child.page.get_by_role("img", name=f"{fact}: Still learning").first).to_be_visible()
    assert child.fits()
    child.press("Play")
    child.sees("1 of 20")

    teacher = device().sign_in()
    teacher.page.goto(f"/#/maths/{ann['classroom']}")
    teacher.page.get_by_role("radio", name="Progress").check()
    teacher.sees("1 of 2 pupils has played")
    teacher.press("Sums")
    expect(
        teacher.page.get_by_role("region", name="Pupils' progress").get_by_role("link")
    ).to_have_text(["Ben", "Ann"])
    teacher.button(f"{fact}: 1 of 1 getting it wrong").first.click()
    teacher.sees("Getting it wrong: Ann")
    assert teacher.fits()
    teacher.press("Sums settings")
    teacher.fill("Seconds to count as fluent", "")
    teacher.confirm("Save")
    assert server.head.get(f"players/{pupils[1]['id']}/")["fluent_seconds"] is None
    teacher.follow("Ann")
    with teacher.context.expect_page() as opened:
        teacher.press("Page for a parent")
    expect(opened.value.get_by_text("too little to say")).to_have_css("border-left-style", "solid")
    teacher.press("Sign out")
    wait_for(lambda: teacher.page.wait_for_timeout(50) or opened.value.is_closed())
