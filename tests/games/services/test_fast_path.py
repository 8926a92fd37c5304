"""The fast path must respond and store exactly what the plain one would."""

import random
from datetime import timedelta
from itertools import count

import hypothesis
import pytest
from django.db import connection
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from games import dice
from games.models import Game, Move
from games.rules.state import ACTIONS
from games.services import fast_moves
from games.services.pauses import pause_games, resume_games
from games.views.moves import read_intent
from mathpro.core.recent import Recent
from mathpro.schools.models import Player
from mathpro.schools.services.tokens import LIFETIME
from tests.support.dice import load_dice
from tests.support.fast_path import Served


@pytest.fixture
def ann(school):
    return Served(school.ann)


@pytest.fixture
def game(school, ann, monkeypatch):
    """Both Ann and the game are remembered, and it is still her turn."""
    load_dice(monkeypatch, (6, 5))
    game = ann.start_game([ann, school.ben], turn_seconds=60)
    for _ in range(2):
        game = ann.move(game, "roll")["game"]
    assert ann.fast == 1
    return game


def play_at_random(pupils, rules):
    """Every response to two pupils who also repeat themselves, move out of turn and lag behind."""
    chance, seen = random.Random(7), []
    game = pupils[0].start_game(pupils, rules, turn_seconds=60, sums="all")
    while turn := game["turn"]:
        action = chance.choice([*turn["legal"] * 4, "bank"])
        body = {"action": action, "version": game["version"] - (chance.random() < 0.1)}
        if action == "keep":
            body["dice"] = chance.choice(turn["options"])
        pupil = pupils[turn["seat"] ^ (chance.random() < 0.1)]
        response = pupil.request("POST", f"games/{game['id']}/moves/", body)
        seen.append((response.status_code, response.content.decode().replace(game["id"], "")))
        game = response.json()["game"] if response.status_code == 201 else game
    [stored] = Game.objects.filter(id=game["id"]).values(*Game.CHANGED_BY_MOVES, "revision")
    return seen, stored


@pytest.mark.parametrize(
    "rules",
    [
        {"game": "climbup", "turns": 6},
        {"game": "climbup", "target": 100},
        {"game": "rummyup", "turns": 6, "take_over": True},
    ],
)
def test_it_answers_and_stores_what_the_plain_path_does(school, monkeypatch, time_machine, rules):
    time_machine.move_to(timezone.now(), tick=False)
    monkeypatch.setattr(dice, "new_secret", lambda: bytes(32))
    Player.objects.filter(id=school.ben.id).update(time_factor=2)
    served = [Served(school.ann), Served(school.ben)]

    responses, stored = play_at_random(served, rules)

    assert (responses, stored) == play_at_random([school.ann, school.ben], rules)
    assert 409 in dict(responses)
    # Each pupil's first move shows the fast path which headers to send.
    assert sum(pupil.fast for pupil in served) == stored["version"] - 2


@given(
    st.fixed_dictionaries(
        {"action": st.sampled_from([*ACTIONS, "", 1])},
        optional={
            "version": st.sampled_from([0, 7, -1, True, 1.0, "1", None]),
            "dice": st.lists(st.sampled_from([0, 3, -1, True, "1"]), max_size=2)
            | st.just([1] * 99),
            "salt": st.sampled_from(["", "9f", "9F", " 9f", "9f\n", "a" * 64, "a" * 65, 9]),
            "hinted": st.sampled_from([True, False, 1, None]),
            "seat": st.just(0),
        },
    )
)
@hypothesis.settings(max_examples=1000)
def test_it_reads_a_body_as_the_serializer_does_or_not_at_all(body):
    quick = fast_moves.read_usual_intent(body)

    assert quick is None or quick == read_intent(body)


def test_it_makes_no_read(ann, game, django_assert_num_queries):
    with django_assert_num_queries(1 if connection.vendor == "postgresql" else 3):
        ann.move(game, "roll", salt="9f")


def test_a_token_that_has_ended_makes_no_move(ann, game):
    ann.post("auth/logout/", status=204)

    assert ann.move(game, "roll", 401)["code"] == "not_signed_in"
    assert Move.objects.count() == 2


def test_nor_does_one_that_has_expired(ann, game, time_machine):
    time_machine.move_to(timezone.now() + LIFETIME + timedelta(seconds=1))

    assert ann.move(game, "roll", 401)["code"] == "not_signed_in"


def test_a_remembered_pupil_cannot_move_in_another_remembered_game(school, ann, game):
    cleo = Served(school.cleo, ann.fast_path)
    cleo.move(cleo.start_game([cleo]), "roll")

    cleo.move(game, "roll", 404)

    assert Move.objects.filter(game=game["id"]).count() == 2


def test_a_change_to_the_game_is_noticed(school, ann, game):
    Game.objects.update(tournament_id=school.id)
    pause_games(school.id)

    assert ann.move(game, "roll", 409)["code"] == "game_paused"


def test_a_move_after_a_pause_is_still_fast_and_has_its_time_back(school, ann, game, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    Game.objects.update(tournament_id=school.id)
    pause_games(school.id)
    time_machine.shift(600)
    resume_games(school.id)

    ann.move(game, "roll")

    assert (ann.fast, Move.objects.count()) == (2, 3)
    assert Game.objects.get().deadline > timezone.now() + timedelta(seconds=30)


def test_a_change_to_a_player_is_noticed(school, ann, game):
    school.organiser.patch(f"players/{school.ben.id}/", {"first_name": "Benji"})

    seats = ann.move(game, "roll")["game"]["seats"]

    assert seats[1]["player"]["name"] == "Benji Baker"


def test_a_game_that_a_restore_voided_at_the_same_revision_stays_void(ann, game):
    Game.objects.update(status="void", ended_at=timezone.now())

    assert ann.move(game, "roll", 409)["code"] == "game_over"


def test_only_so_many_are_remembered():
    recent = Recent(most=2)
    for key in "abc":
        recent.put(key, key.upper())

    assert [recent.take(key) for key in "abcc"] == [None, "B", "C", None]


def test_its_headers_are_djangos_for_the_same_origin_and_host(school, ann, game, settings):
    settings.CORS_ALLOWED_ORIGINS = ["https://app.example"]
    settings.ALLOWED_HOSTS = ["testserver"]
    versions = count(game["version"])

    def roll(**headers):
        body = {"action": "roll", "version": next(versions)}
        return ann.request("POST", f"games/{game['id']}/moves/", body, x_request_id="a", **headers)

    for origin in "https://app.example", "https://other.example":
        plain, quick = (dict(roll(origin=origin).headers) for _ in range(2))
        assert plain == quick
        assert ("access-control-allow-origin" in quick) == ("app" in origin)
    assert ann.fast == 3
    assert roll(host="other.example").json()["code"] == "unknown_host"
