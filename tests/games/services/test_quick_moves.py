"""The fast path must answer and store exactly what the plain one would."""

import random
from datetime import timedelta

import pytest
from django.utils import timezone

from games import dice
from games.models import Game, Move
from games.services import quick_moves
from games.services.pauses import pause_games
from mathpro.core.recent import Recent
from mathpro.schools.models import Player
from mathpro.schools.services.tokens import LIFETIME
from tests.support.dice import load_dice


@pytest.fixture
def game(school, monkeypatch):
    """Ann has rolled, so both she and the game are remembered, and it is still her turn."""
    load_dice(monkeypatch, (6, 5))
    started = school.ann.start_game([school.ann, school.ben], turn_seconds=60)
    return school.ann.move(started, "roll")["game"]


def play_at_random(school, rules):
    """Every answer to two pupils who also repeat themselves, move out of turn and lag behind."""
    chance, pupils, seen = random.Random(7), [school.ann, school.ben], []
    game = school.ann.start_game(pupils, rules, turn_seconds=60, sums="all")
    while turn := game["turn"]:
        action = chance.choice([*turn["legal"] * 4, "bank"])
        body = {"action": action, "version": game["version"] - (chance.random() < 0.1)}
        if action == "keep":
            body["dice"] = chance.choice(turn["options"])
        pupil = pupils[turn["seat"] ^ (chance.random() < 0.1)]
        answer = pupil.request("POST", f"games/{game['id']}/moves/", body)
        seen.append((answer.status_code, answer.content.decode().replace(game["id"], "")))
        game = answer.json()["game"] if answer.status_code == 201 else game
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
    quick = play_at_random(school, rules)

    monkeypatch.setattr(quick_moves, "_pupils", Recent(most=0))

    assert quick == play_at_random(school, rules)
    assert {201, 409} <= {status for status, _ in quick[0]}


def test_a_token_that_has_ended_makes_no_move(school, game):
    school.ann.post("auth/logout/", status=204)

    assert school.ann.move(game, "roll", 401)["code"] == "not_signed_in"
    assert Move.objects.count() == 1


def test_nor_does_one_that_has_expired(school, game, time_machine):
    time_machine.move_to(timezone.now() + LIFETIME + timedelta(seconds=1))

    assert school.ann.move(game, "roll", 401)["code"] == "not_signed_in"


def test_a_remembered_pupil_cannot_move_in_another_remembered_game(school, game):
    school.cleo.move(school.cleo.start_game([school.cleo]), "roll")

    school.cleo.move(game, "roll", 404)

    assert Move.objects.filter(game=game["id"]).count() == 1


def test_a_change_to_the_game_is_noticed(school, game):
    Game.objects.update(tournament_id=school.id)
    pause_games(school.id)

    assert school.ann.move(game, "roll", 409)["code"] == "game_paused"


def test_a_change_to_a_player_is_noticed(school, game):
    school.organiser.patch(f"players/{school.ben.id}/", {"first_name": "Benji"})

    seats = school.ann.move(game, "roll")["game"]["seats"]

    assert seats[1]["player"]["name"] == "Benji Baker"


def test_a_game_that_a_restore_voided_at_the_same_revision_stays_void(school, game):
    Game.objects.update(status="void", ended_at=timezone.now())

    assert school.ann.move(game, "roll", 409)["code"] == "game_over"


def test_only_so_many_are_remembered():
    recent = Recent(most=2)
    for key in "abc":
        recent.put(key, key.upper())

    assert [recent.take(key) for key in "abcc"] == [None, "B", "C", None]
