"""Moves that wait together are saved together, and each still stands or falls alone."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from games.models import Game, Move, Roll, Seat, store
from games.reviews.models import Review
from games.services import pending_moves
from mathpro.server.http.fast_path import FastPath
from tests.support.dice import load_dice
from tests.support.fast_path import Served
from tests.support.stack import need_postgresql


@pytest.fixture
def tables(school, monkeypatch):
    """Three pupils, each with a roll made in a game of one turn."""
    load_dice(monkeypatch, (6, 5))
    fast_path, rules = FastPath(), {"game": "climbup", "turns": 1}
    pupils = [Served(each, fast_path) for each in (school.ann, school.ben, school.cleo)]
    return [(each, each.move(each.start_game([each], rules), "roll")["game"]) for each in pupils]


def together(tables, *actions):
    """The game after each move, or None where it is left to the plain path."""
    environs = [
        pupil.environ(f"games/{game['id']}/moves/", {"action": action, "version": game["version"]})
        for (pupil, game), action in zip(tables, actions, strict=True)
    ]
    made = tables[0][0].fast_path.make_moves(environs)
    return [each and json.loads(each.body)["game"] for each in made]


def moves_in(tables):
    return [Move.objects.filter(game=game["id"]).count() for _, game in tables]


def test_each_pupil_gets_their_own_game_as_it_is_stored(tables):
    games = together(tables, "roll", "bank", "roll")

    for (pupil, before), game in zip(tables, games, strict=True):
        del game["server_time"]
        assert game.items() <= pupil.get(f"games/{before['id']}/").items()
    assert [game["status"] for game in games] == ["playing", "finished", "playing"]
    assert Seat.objects.get(game=games[1]["id"]).score == 11
    rolls = Roll.objects.values_list("game", "number", "move__game", "move__number")
    assert [row[:2] == row[2:] for row in rolls] == [True] * 5


def test_games_that_end_together_each_get_a_result_and_a_review(tables):
    first, _, last = (game["id"] for game in together(tables, "bank", "roll", "bank"))

    ranked = Seat.objects.exclude(rank=None).values_list("game", "score", "rank")
    assert {(str(id), *rest) for id, *rest in ranked} == {(first, 11, 1), (last, 11, 1)}
    assert {str(each.game_id) for each in Review.objects.all()} == {first, last}


@pytest.mark.district
def test_they_take_one_statement(tables, django_assert_num_queries):
    need_postgresql()
    tables = list(zip(dict(tables), together(tables, "roll", "roll", "roll"), strict=True))

    with django_assert_num_queries(1):
        assert all(together(tables, "roll", "roll", "roll"))


def test_of_two_for_one_game_only_the_first_is_made(tables):
    first, second = together([tables[0]] * 2, "bank", "roll")

    assert (first["status"], second) == ("finished", None)
    assert moves_in(tables) == [2, 1, 1]


def test_an_illegal_move_and_an_ended_token_spoil_no_other(tables):
    tables[2][0].post("auth/logout/", status=204)

    games = together(tables, "take_over", "roll", "bank")

    assert list(map(bool, games)) == [False, True, False]
    assert moves_in(tables) == [1, 2, 1]
    assert Seat.objects.filter(rank__isnull=False).count() == 0


@pytest.mark.django_db(transaction=True)
def test_if_an_ending_cannot_be_stored_all_are_left_to_the_plain_path(tables, monkeypatch):
    def fail(*_, **__):
        connection.cursor().execute("SELECT * FROM no_such_table")

    monkeypatch.setattr(pending_moves, "emit", fail)

    assert together(tables, "roll", "bank", "roll") == [None] * 3
    assert moves_in(tables) == [1, 1, 1]
    pupil, game = tables[0]
    assert pupil.move(game, "roll")["game"]["version"] == 2


@pytest.mark.district
@pytest.mark.django_db(transaction=True)
def test_a_locked_game_holds_up_no_other(tables):
    need_postgresql()

    def roll_all():
        try:
            return together(tables, "roll", "roll", "roll")
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as elsewhere, transaction.atomic():
        Game.objects.select_for_update().get(id=tables[1][1]["id"])
        games = elsewhere.submit(roll_all).result(timeout=20)

    assert list(map(bool, games)) == [True, False, True]
    assert moves_in(tables) == [2, 1, 2]


@pytest.mark.district
def test_postgresql_neither_compiles_a_move_nor_goes_through_every_game_in_play(tables):
    need_postgresql()
    with CaptureQueriesContext(connection) as queries:
        together(tables, "roll", "roll", "roll")

    with connection.cursor() as cursor:
        cursor.execute(f"EXPLAIN {queries[-1]['sql']}")
        plan = str(cursor.fetchall())
        cursor.execute("SHOW jit")
        assert cursor.fetchall() == [("off",)]
    assert "LockRows" in plan
    assert "game_by_status" not in plan
    assert "Seq Scan on games_game" not in plan


def test_warming_up_changes_nothing(tables):
    before = list(Game.objects.order_by("id").values())

    store.warm_up()

    assert list(Game.objects.order_by("id").values()) == before
    assert all(together(tables, "roll", "roll", "roll"))
