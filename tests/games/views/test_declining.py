from tests.support.messages import sweep
from tests.support.tournaments import start_tournament

RULES = {"game": "rummyup", "turns": 2}


def declined(game):
    return [seat["declined"] for seat in game["seats"]]


def test_leaving_a_practice_game_is_declining_only_before_ones_own_first_move(school):
    game = school.ann.start_game([school.ann, school.ben], RULES)
    game = school.ann.move(game, "roll")["game"]

    school.ben.move(game, "resign")
    game = school.ann.move(game, "resign")["game"]

    assert declined(game) == declined(school.ben.get(f"games/{game['id']}/")) == [False, True]


def test_a_tournaments_game_cannot_be_declined(school):
    start_tournament(school.organiser, [school.ann, school.ben])
    sweep()

    game = school.ben.move(school.ben.list("games/")[0], "resign")["game"]

    assert declined(game) == [False, False]
