import pytest

from games.views.games import NEW_GAMES
from games.views.moves import REFUSED_MOVES
from mathpro.schools.views.throttles import REQUESTS


@pytest.fixture(autouse=True)
def three_of_everything(monkeypatch):
    for limit in REQUESTS, REFUSED_MOVES, NEW_GAMES:
        monkeypatch.setattr(limit.pupil, "burst", 3)
        monkeypatch.setattr(limit.pupil, "per_second", 0.001)


def test_a_runaway_is_throttled_alone_and_can_still_move(school):
    game = school.teacher.start_game([school.ann, school.ben])
    for _ in range(3):
        school.ann.get("me/")
        school.ann.move(game, "bank", 409)

    assert int(school.ann.request("GET", "me/")["Retry-After"]) > 0
    assert school.ann.move(game, "bank", 429)["code"] == "too_many_requests"
    school.ann.move(game, "roll")
    school.ann.move(game, "roll", 200)
    school.ben.get("me/")


def test_new_games_are_throttled(school, monkeypatch):
    monkeypatch.setattr(REQUESTS.pupil, "burst", 100)
    body = {"rules": {"game": "climbup"}, "players": [school.ann.id]}
    for _ in range(3):
        school.ann.post("games/", body)

    assert "new games" in school.ann.post("games/", body, 429)["detail"]
