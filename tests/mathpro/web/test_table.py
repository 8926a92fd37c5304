"""A pupil's screens, on a network that misbehaves. Each test must hold whatever the dice show."""

import re

import pytest
from playwright.sync_api import expect

from tests.mathpro.web.devices import play_out, sit_down
from tests.support.calls import next_move

pytestmark = pytest.mark.processes

# So many turns that no bust ends the game.
LONG_CLIMB = {"game": "climbup", "turns": 50}


def test_a_scanned_card_asks_who_it_is_and_leaves_no_code_behind(server, pupil):
    ann = pupil(sign_in=False)
    ann.allow("401 .* at .*/api/v1/")

    ann.page.goto(f"/#code={ann.code}")
    ann.sees("Is this you?")
    assert ann.page.url == f"{ann.origin}/"
    ann.press("No, try again")
    ann.fill("Type the code", "AAA-AAA-AAAA")
    ann.press("Let's play")
    expect(ann.page.get_by_role("alert")).to_contain_text("code")
    ann.scan(ann.code)

    server.head.post(f"players/{ann.id}/card/")
    ann.page.reload()
    ann.sees("Ready to roll?")


def test_classmates_play_rummy_up_and_see_their_review(server, pupil):
    ann, ben = pupil("Ann"), pupil("Ben")
    ann.page.get_by_label("A classmate").check()
    ann.page.get_by_label("Which classmate?").select_option(ben.id)
    ann.page.get_by_label("2 turns").check()
    ann.press(re.compile("^Rummy Up Find"))
    ben.follow("Play")
    ann.sees("Bust about 2 in 100")
    path = f"games/{ann.game_id()}/"
    # One turn each in the browsers is enough.
    game = server.head.get(path)
    while game["round"] == 1:
        game = server.head.post(f"{path}moves/", next_move(game))["game"]
    for each in ann, ben:
        each.sees("Turn 2 of 2")

    play_out(ann, ben)

    for each, seat in zip((ann, ben), server.head.get(path)["seats"], strict=True):
        each.page.get_by_text("More: the figures").click()
        expect(
            each.page.get_by_role("img", name=f"The score ended at {seat['score']}.")
        ).to_be_visible()
        each.sees(f"= {seat['score']}")
        each.sees(re.compile("Your dice were"))
        assert each.fits()


def test_a_refused_keep_is_explained_and_a_reload_keeps_the_choice(server, pupil):
    head, ann = server.head, pupil()
    ann.allow("400 .* at .*/moves/")
    options = []
    while not options or any(len(option) == 11 for option in options):
        game = head.start_game([ann.id], {"game": "rummyup"})
        options = head.move(game, "roll")["game"]["turn"]["options"]
    path = sit_down(ann, game)
    dice = ann.page.get_by_label("Rolled dice").get_by_role("button")

    dice.first.press("Space")
    ann.button("Keep").press("Enter")
    ann.sees("Not quite! Those dice do not all fit.")
    ann.page.reload()
    expect(dice.first).to_have_attribute("aria-pressed", "true")
    expect(dice.first.get_by_role("img")).to_have_css("animation-name", "none")
    dice.first.click()
    ann.keep_hinted()

    ann.sees("You kept")
    turn = head.get(path)["turn"]
    faces = sorted(die["face"] for die in turn["kept"])
    ann.sees(f"{' + '.join(map(str, faces))} = {turn['points']}")
    expect(ann.page.get_by_role("group", name="Meld")).to_have_count(len(turn["melds"]))


def test_a_bust_shows_the_melds_that_the_dice_did_not_fit(server, pupil):
    head, ann = server.head, pupil()
    game = head.start_game([ann.id], {"game": "rummyup", "turns": 50})
    sit_down(ann, game)

    melds = []
    while not melds or game["turn"]["points"]:
        melds, options = game["turn"]["melds"], game["turn"]["options"]
        moved = head.move(game, "keep", dice=options[0]) if options else head.move(game, "roll")
        game = moved["game"]
        if options:
            ann.sees("You kept")

    ann.sees(f"Turn {game['round']} of 50")
    ann.sees("Bust!")
    expect(ann.page.get_by_role("group", name="Meld")).to_have_count(len(melds))


def test_a_pupil_takes_over_the_dice_that_a_classmate_banked(server, pupil):
    head, ann = server.head, pupil()
    ben = head.post("players/", {"first_name": "Ben"})["id"]
    game = None
    while not (game and game["turn"]["offer"]):
        game = head.start_game([ben, ann.id], {"game": "rummyup", "take_over": True})
        while game["turn"]["seat"] == 0:
            game = head.post(f"games/{game['id']}/moves/", next_move(game))["game"]
    points = game["turn"]["offer"]["points"]
    path = sit_down(ann, game)

    ann.sees(f"Take over to start from {points}")
    with ann.page.expect_response("**/moves/"):
        ann.press(f"Take over {points}")

    assert head.get(path)["last_move"]["action"] == "take_over"


def test_a_double_tap_and_a_lost_answer_each_make_one_move(server, pupil):
    head, ann = server.head, pupil(hurry_ms=0, reduced_motion="no-preference")
    path = sit_down(ann, head.start_game([ann.id], LONG_CLIMB))

    # The worst case: the second tap lands just as the first one's dice do.
    ann.button("Roll").evaluate("""(roll) => new Promise((done) => {
        const watcher = new MutationObserver(() => {
            if (!document.querySelector(".thrown.two")) return;
            watcher.disconnect();
            done(roll.click());
        });
        watcher.observe(document.body, { childList: true, subtree: true });
        roll.click();
        roll.click();
    })""")
    expect(ann.button("Roll")).to_be_enabled()
    assert head.get(path)["version"] == 1
    expect(ann.page.locator(".thrown .die").first).to_have_css("animation-name", "tumble")

    sent, as_ann = [], server.sign_in(code=ann.code)

    def lose_first_answer(route):
        sent.append(route.request.post_data_json)
        if len(sent) > 1:
            return route.continue_()
        as_ann.post(f"{path}moves/", sent[0])
        return route.abort()

    ann.allow("ERR_FAILED at .*/moves/")
    ann.page.route("**/moves/", lose_first_answer)
    with ann.page.expect_response("**/moves/") as repeat:
        ann.press("Roll")
    expect(ann.button("Roll")).to_be_enabled()
    assert (repeat.value.status, sent[1]) == (200, sent[0])
    assert head.get(path)["version"] == 2


def test_it_polls_when_a_proxy_holds_the_stream_and_shows_every_roll_of_a_bot(server, pupil):
    # This speeds up the 4 s timeout for a stream's first byte as well.
    head, ann = server.head, pupil(sign_in=False, hurry_ms=4000)
    held = []
    ann.page.route("**/stream/", lambda route: held.append(route))
    ann.scan(ann.code)
    bot = head.post("bots/", {"bot": "steady"}, status=200)["id"]
    game = head.start_game([ann.id, bot], {"game": "climbup", "turns": 1}, turn_seconds=600)
    ann.follow("Play")
    ann.sees("Your turn!")
    ann.page.evaluate("""() => {
        window.seen = new Map();
        new MutationObserver(() => {
            const thrown = document.querySelector(".thrown.two");
            if (!thrown) return;
            seen.set(thrown, [...thrown.querySelectorAll("text")].map((t) => +t.textContent));
        }).observe(document.body, { childList: true, subtree: true });
    }""")

    play_out(ann)

    rolls = [move["roll"] for move in head.list(f"games/{game['id']}/moves/") if move["roll"]]
    thrown = [[die["face"] for die in roll["dice"]] for roll in rolls]
    assert ann.page.evaluate("[...seen.values()]") == thrown
    assert held


def test_an_absent_pupil_says_they_are_back_and_waits_for_the_next_round(server, pupil):
    head, ann = server.head, pupil(sign_in=False)
    settings = {"name": "Cup", "rules": LONG_CLIMB, "starts_at": "2999-01-01T00:00:00Z"}
    path = f"tournaments/{head.post('tournaments/', settings)['id']}/entrants/"
    head.post(path, {"players": [ann.id]}, status=200)
    head.patch(f"{path}{ann.id}/", {"status": "absent"})

    ann.scan(ann.code).press("I'm here!")

    ann.sees("It starts on")
    assert head.get(f"{path}{ann.id}/")["status"] == "active"
