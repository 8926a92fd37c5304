import re

import pytest
from playwright.sync_api import expect

from tests.mathpro.web.devices import LAPTOP, PHONE, PHONE_ON_ITS_SIDE
from tests.mathpro.web.sums import SUBTRACTION, answers_of, asked, sit, start
from tests.support.stack import wait_for
from tests.support.tournaments import draft_tournament, start_tournament

pytestmark = pytest.mark.processes

TABLET = {"width": 820, "height": 1180}


def on_the_clock(server, device, pupil, rules=SUBTRACTION, **options):
    """Alone at a table on the usual clock, which the test can wind on in the browser."""
    game = start(server, [pupil], rules, turn_seconds=60)
    screen = sit(device, pupil, game, **options)
    screen.page.clock.install()
    screen.page.reload()
    return screen, f"games/{game['id']}/"


def seconds_on(screen, timer):
    minutes, _, seconds = screen.page.get_by_role("timer", name=timer).inner_text().rpartition(":")
    return 60 * int(minutes or 0) + int(seconds)


def test_a_child_sees_a_sums_time_running_out_and_can_skip_it(server, device, pupils):
    screen, _ = on_the_clock(server, device, pupils[0])
    screen.press("Roll")
    asked(screen)
    had = seconds_on(screen, "Time for this sum")

    screen.page.clock.fast_forward(10_000)

    wait_for(lambda: seconds_on(screen, "Time for this sum") <= had - 10)
    screen.press("Skip")
    expect(screen.button("Roll")).to_be_enabled()
    assert seconds_on(screen, "Time left") <= 60
    assert answers_of(server, pupils[0]) == []


@pytest.mark.parametrize("size", [PHONE, PHONE_ON_ITS_SIDE, TABLET, LAPTOP], ids=str)
def test_a_late_key_or_tap_does_nothing_though_the_buttons_are_live(server, device, pupils, size):
    screen, path = on_the_clock(server, device, pupils[0], size=size)
    screen.press("Roll")
    asked(screen)
    keys = [each.bounding_box() for each in screen.page.locator(".dock button").all()]
    sent = []
    screen.page.on("request", lambda each: each.method == "POST" and sent.append(each))

    screen.page.clock.fast_forward(50_000)

    screen.sees("That sum's time is up.")
    screen.page.clock.fast_forward(6000)
    expect(screen.button("Roll")).to_be_enabled()
    expect(screen.button("Roll")).to_be_in_viewport(ratio=1)
    buttons = screen.page.locator(".controls").bounding_box()
    assert buttons["y"] + buttons["height"] <= min(key["y"] for key in keys)
    screen.type_answer(12)
    for key in keys:
        screen.page.mouse.click(key["x"] + key["width"] / 2, key["y"] + key["height"] / 2)
    assert (len(keys), sent, server.head.get(path)["version"]) == (13, [], 1)
    screen.press("Roll")
    wait_for(lambda: server.head.get(path)["version"] == 2)


def test_a_long_sum_is_still_there_after_12_seconds_and_a_reload(server, device, pupils):
    head, ann = server.head, pupils[0]
    game = start(server, [ann], {"game": "rummyup"}, turn_seconds=60)
    screen = sit(device, ann, game)
    while not game["turn"]["options"]:
        game = head.move(game, "roll")["game"]
    screen.keep_hinted()
    answer = asked(screen)

    screen.page.wait_for_timeout(12_000)
    screen.page.reload()

    assert asked(screen) == answer
    screen.type_answer(answer)
    assert wait_for(lambda: answers_of(server, ann))[0]["correct"]


def test_a_sum_waits_out_a_pause_and_is_not_asked_when_the_round_has_no_time(
    server, device, pupils
):
    head = server.head

    def roll(pupil, round_seconds):
        settings = {"rules": SUBTRACTION | {"turns": 30}, "table_size": 1, "sums": "dice"}
        screen = device().scan(pupil["code"])
        screen.page.clock.install()
        screen.page.reload()
        path = start_tournament(head, [pupil["id"]], round_seconds=round_seconds, **settings)
        screen.press("Roll")
        return screen, path

    tight, _ = roll(pupils[0], 600)
    tight.page.locator(".thrown:not([aria-hidden])").wait_for()
    expect(tight.page.locator(".question")).to_have_count(0)

    roomy, path = roll(pupils[1], 3000)
    answer = asked(roomy)
    head.post(f"{path}pause/", status=202)
    roomy.sees("The sum will wait for you.")
    roomy.page.clock.fast_forward(300_000)
    head.post(f"{path}resume/", status=202)
    assert asked(roomy) == answer
    assert seconds_on(roomy, "Time for this sum") > 0


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"round_seconds": 120}, r"2 minutes at most\. Sums are asked only .* left out\.$"),
        ({"round_seconds": 1200}, r"20 minutes at most\.$"),
        ({"sums": "off"}, r"8 minutes at most\. Any pupil's own sums add to that\.$"),
    ],
)
def test_the_estimate_says_what_sums_do_to_its_limit(server, device, pupils, settings, words):
    settings = {"rules": {"game": "climbup", "turns": 4}, "rounds": 1, "sums": "dice"} | settings
    path = draft_tournament(server.head, [each["id"] for each in pupils], **settings)
    teacher = device().sign_in()

    teacher.page.goto(f"/#/tournament/{path.split('/')[1]}")

    estimate = teacher.page.get_by_text("The clocks allow")
    expect(estimate).to_have_text(re.compile(words.replace(" ", r"\s+").replace("$", r"\s*$")))


def test_on_a_short_clock_behind_three_bots_the_buttons_wait_for_no_replay(server, device, pupils):
    head, ann = server.head, pupils[0]
    rules = {"game": "climbup", "turns": 50}
    game = start(server, [ann], rules, bots=["steady", "bold", "perfect"], turn_seconds=5)
    screen = sit(device, ann, game)
    screen.allow("409")
    screen.button("Roll").wait_for()
    # From here no pause ends by itself, so the replay of the bots' moves never does.
    screen.page.evaluate("() => { window.setTimeout = () => 0; }")

    path = f"games/{game['id']}/"
    begun = head.get(path)["round"]
    wait_for(lambda: head.get(path)["round"] > begun)

    expect(screen.button("Roll")).to_be_enabled()
    screen.sees("Your turn!")
    assert seconds_on(screen, "Time left") <= 5
    screen.press("Roll")

    wait_for(lambda: any(each["by"] == "player" for each in head.list(f"{path}moves/")))
    # Nor does the child's own roll wait behind the moves that were skipped.
    screen.page.locator(".question, .tray.bad .shout").first.wait_for()


def test_a_games_last_sum_counts_down_to_the_next_round_and_then_guards_its_buttons(
    server, device, pupils
):
    head, rules = server.head, SUBTRACTION | {"turns": 1}
    screen = device().scan(pupils[0]["code"])
    settings = {"rules": rules, "rounds": 2, "table_size": 1, "sums": "dice", "break_seconds": 600}
    path = start_tournament(head, [pupils[0]["id"]], **settings)
    # The dice decide which roll ends the turn, and so the game.
    while True:
        screen.press("Roll")
        asked(screen)
        if not head.get(f"games/{screen.game_id()}/")["turn"]:
            break
        screen.press("Skip")
    expect(screen.page.get_by_role("timer", name="Time for this sum")).to_be_visible()
    # Playwright scrolls about while it waits for a button to come live.
    screen.page.evaluate("scrollTo(0, 0)")
    keys = [each.bounding_box() for each in screen.page.locator(".keypad button").all()]

    head.post(f"{path}next-round/", status=202)

    expect(screen.button("Roll")).to_be_enabled()
    screen.sees("That sum's time is up.")
    screen.type_answer(12)
    for key in keys:
        screen.page.mouse.click(key["x"] + key["width"] / 2, key["y"] + key["height"] / 2)
    assert head.get(f"games/{screen.game_id()}/")["version"] == 0
    head.post(f"{path}cancel/", status=202)
