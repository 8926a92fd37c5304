import gc

import pytest
from django.db import connection

from games.views.moves import MovesView
from tests.support.dice import load_dice


@pytest.mark.parametrize("earlier_moves", [0, 30])
def test_a_move_makes_the_same_few_queries_however_long_the_game(
    school, monkeypatch, django_assert_num_queries, earlier_moves
):
    load_dice(monkeypatch, (6, 5))
    game = school.ann.start_game([school.ann, school.ben])
    for _ in range(earlier_moves):
        game = school.ann.move(game, "roll")["game"]

    # The token, the game, and the save, which on SQLite is one statement for each table.
    with django_assert_num_queries(3 if connection.vendor == "postgresql" else 5):
        school.ann.move(game, "roll")


def test_a_move_leaves_no_view_for_the_collector(school):
    game = school.ann.start_game([school.ann])
    gc.collect()
    gc.disable()
    try:
        school.ann.move(game, "roll")
        assert [each for each in gc.get_objects() if type(each) is MovesView] == []
    finally:
        gc.enable()
