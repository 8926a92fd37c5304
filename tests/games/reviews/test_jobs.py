from datetime import timedelta
from uuid import UUID

import pytest
from django.utils import timezone

from games.coach import advise
from games.coach.climbup import duel
from games.models import Game
from games.reviews.models import Review, ReviewPart, SeatTotal, Solve
from games.reviews.services import reviews, solves
from games.rules import parse_rules, start
from tests.support.api import at_once
from tests.support.messages import sweep
from tests.support.stack import wait_for
from tests.support.tournaments import start_tournament

pytestmark = pytest.mark.django_db(transaction=True)

UNUSUAL = {"game": "climbup", "target": 15}


@pytest.fixture(autouse=True)
def fresh_process():
    solves._stored_solver.cache_clear()
    solves._under_way.clear()


@pytest.fixture
def ask_for_solve(school, messages):
    game = Game.objects.get(id=school.cleo.start_game([school.cleo])["id"])
    messages.drop()

    def ask(target, *, awaited):
        solves.request_solve(parse_rules(UNUSUAL | {"target": target}), game, awaited=awaited)

    return ask


def start_unusual(school, rules=UNUSUAL):
    game = school.ann.start_game([school.ann, school.ben], rules, coach="advice")
    return game, f"games/{game['id']}/advice/"


def test_a_solve_starts_with_its_game(school, messages):
    _, advice = start_unusual(school)

    messages.deliver(copies=2)

    assert school.ann.get(advice)["exact"]
    assert Solve.objects.count() == 1


def test_until_it_is_ready_the_answer_is_202_and_a_lost_message_only_delays_it(school, messages):
    game, advice = start_unusual(school)

    waiting = school.ann.request("GET", advice)
    messages.drop()

    assert (waiting.status_code, waiting["Retry-After"]) == (202, "1")
    assert school.ann.get(f"games/{game['id']}/odds/")["bust"]["fraction"] == "7/32"
    wait_for(lambda: sweep() or school.ann.request("GET", advice).status_code == 200)


def test_a_solve_goes_on_where_it_stopped_and_the_awaited_one_comes_first(
    ask_for_solve, school, monkeypatch
):
    monkeypatch.setattr(solves, "SLICE_SECONDS", 0)
    ask_for_solve(5, awaited=False)
    _, advice = start_unusual(school)

    slices = 0
    while school.ann.request("GET", advice).status_code == 202:
        assert solves.solve_for_a_moment()
        slices += 1

    assert slices > 10
    assert Solve.objects.get(solved_at=None).rules["target"] == 5


def test_many_unusual_games_start_one_chain_of_messages(ask_for_solve, messages):
    for target in 5, 6, 7:
        ask_for_solve(target, awaited=True)

    assert len(messages.waiting) == 1
    messages.deliver()
    assert not Solve.objects.filter(solved_at=None).exists()


def test_a_failing_solve_ends_its_chain_and_holds_up_no_other(ask_for_solve, messages, monkeypatch):
    solve = duel.solve
    monkeypatch.setattr(solves, "_sweeper", solves.Sweeper())
    monkeypatch.setattr(duel, "solve", lambda rules: solve(rules if rules.target > 5 else None))
    for target in 5, 6:
        ask_for_solve(target, awaited=True)

    messages.deliver()

    assert Solve.objects.get(solved_at=None).rules["target"] == 5


def test_the_oldest_tables_are_dropped(ask_for_solve, messages, monkeypatch):
    monkeypatch.setattr(solves, "MOST_ENTRIES", 200)
    for target in 5, 6, 7:
        ask_for_solve(target, awaited=False)
        messages.deliver()

    assert sorted(each.rules["target"] for each in Solve.objects.all()) == [6, 7]


@pytest.mark.parametrize(
    "rules",
    [
        UNUSUAL,
        {"game": "climbup", "variant": "subtraction", "turns": 4},
        {"game": "rummyup", "turns": 2, "take_over": True},
        {"game": "rummyup", "target": 100},
    ],
)
def test_the_perfect_bot_plays_at_no_cost(school, messages, rules):
    game = school.organiser.start_game(school.add_bots(2, ["perfect"]), rules)
    path = f"games/{game['id']}/review/"

    messages.deliver()
    wait_for(lambda: sweep() or school.organiser.request("GET", path).status_code == 200)

    assert [seat["cost"] for seat in school.organiser.get(path)["seats"]] == [0, 0]


def finished_game(school):
    game = school.teacher.start_game([school.ann, school.ben], {"game": "rummyup", "turns": 2})
    return UUID(school.teacher.play_out(game)["id"])


def test_a_long_review_is_made_in_parts_and_comes_out_the_same(school, monkeypatch):
    id = finished_game(school)
    whole = wait_for(lambda: reviews.find_review(id))
    Review.objects.all().delete()
    SeatTotal.objects.all().delete()
    monkeypatch.setattr(reviews, "MOVES_AT_ONCE", 3)

    school.ann.get(f"games/{id}/review/", 202)
    wait_for(lambda: sweep() or Review.objects.get().ready)

    assert ReviewPart.objects.count() > 1
    assert reviews.find_review(id) == whole


def test_reviews_made_at_once_are_stored_once(school):
    id = finished_game(school)

    found = at_once(*[lambda: wait_for(lambda: reviews.find_review(id))] * 4)

    assert found == [found[0]] * 4
    assert len(found[0].moves) == Game.objects.get().version
    assert SeatTotal.objects.count() == 2


@pytest.mark.processes
def test_real_workers_solve_play_and_review(stack):
    head = stack.start()
    bots = [
        head.post("players/", {"first_name": kind, "bot": kind})["id"]
        for kind in ("perfect", "bold")
    ]
    game = head.start_game(bots, UNUSUAL)
    path = start_tournament(head, bots, rules={"game": "rummyup", "turns": 10}, rounds=1)

    def answer(route):
        response = head.request("GET", route)
        return response.status_code == 200 and response.json()

    review = wait_for(lambda: answer(f"games/{game['id']}/review/"))
    wait_for(lambda: head.get(path)["status"] == "finished")
    rows = wait_for(lambda: answer(f"{path}skill-standings/"))["results"]

    assert (review["exact"], review["seats"][0]["cost"]) == (True, 0)
    assert {row["player"]["id"]: (row["games"], row["cost"] == 0) for row in rows}[bots[0]] == (
        1,
        True,
    )


def advice_for(pupil, other, target):
    """Its status, and whether it is exact, in a new race with an unusual target."""
    game = pupil.start_game([pupil, other], UNUSUAL | {"target": target}, coach="advice")
    answer = pupil.request("GET", f"games/{game['id']}/advice/")
    return answer.status_code, answer.json().get("exact")


def test_past_their_solves_a_pupil_and_then_a_school_get_the_model(school, outsider, monkeypatch):
    monkeypatch.setattr(solves, "SOLVES_AN_HOUR_FOR_A_SCHOOL", 4)
    [bot], [others_bot] = school.add_bots(1), outsider.add_bots(1)
    waits, model = (202, None), (200, False)

    assert [advice_for(school.ann, bot, target) for target in range(171, 176)] == [
        *[waits] * 3,
        model,
        model,
    ]
    assert [advice_for(school.ben, bot, target) for target in (180, 181)] == [waits, model]
    assert advice_for(outsider.ann, others_bot, 181) == waits
    assert Solve.objects.count() == 5

    Solve.objects.update(requested_at=timezone.now() - timedelta(hours=1))
    assert advice_for(school.ann, bot, 190) == waits


def test_a_child_waits_only_so_long_for_a_solve(school):
    _, advice = start_unusual(school)
    school.ann.get(advice, 202)

    Solve.objects.update(requested_at=timezone.now() - solves.PATIENCE)

    assert school.ann.get(advice)["exact"] is False


def test_a_long_fixed_game_is_reviewed_by_a_model_that_is_close(school, monkeypatch):
    monkeypatch.setattr(solves, "SOLVES_AN_HOUR_FOR_A_PUPIL", 0)
    rules = {"game": "climbup", "turns": 30}
    game = school.ann.move(school.ann.start_game([school.ann], rules), "resign")["game"]

    review = wait_for(
        lambda: school.ann.request("GET", f"games/{game['id']}/review/").json().get("seats")
    )

    assert (Review.objects.get().exact, Solve.objects.count()) == (False, 0)
    exact = advise(start(parse_rules(rules), 1)).choices[0].value
    assert review[0]["par"] == pytest.approx(exact, rel=0.02)


def test_a_solve_does_not_run_on_while_games_are_played(school, messages, monkeypatch):
    monkeypatch.setattr(solves, "IN_PLAY_WITHIN", timedelta(hours=1))
    game, _ = start_unusual(school, UNUSUAL | {"target": 199})
    school.ann.move(game, "roll")

    messages.deliver()

    assert Solve.objects.get().solved_at is None


def test_reviews_wait_only_while_a_crowd_is_moving(school, messages, monkeypatch):
    monkeypatch.setattr(reviews, "BUSY_GAMES", 0)
    monkeypatch.setattr(reviews, "CROWD", 1)
    games = [school.ann.start_game([school.ann], {"game": "climbup", "turns": 1}) for _ in range(4)]
    Game.objects.update(tournament_id=school.id)

    def reviewed_by_a_sweep(in_play_within):
        monkeypatch.setattr(solves, "IN_PLAY_WITHIN", in_play_within)
        reviews.sweep_reviews()
        return Review.objects.filter(counted=True).count()

    for game in games[:2]:
        school.ann.move(game, "resign")
    assert reviewed_by_a_sweep(timedelta(hours=1)) == 0
    assert reviewed_by_a_sweep(timedelta()) == 1
    school.ann.move(games[2], "resign")
    assert reviewed_by_a_sweep(timedelta(hours=1)) == 2
