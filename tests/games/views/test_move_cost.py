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

    # On SQLite the save is one statement for each table. A first move also has two reads.
    saves, reads = 1 if connection.vendor == "postgresql" else 3, 0 if earlier_moves else 2
    with django_assert_num_queries(saves + reads):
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
