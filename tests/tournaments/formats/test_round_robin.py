from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.pairing import Field
from tournaments.formats import round_robin


def test_a_round_robin_of_any_size_has_each_pair_once_and_even_seats():
    for size in [*range(2, 14), 39, 40]:
        field, met = Field(size), []
        for round in range(1, round_robin.round_robin_rounds(size) + 1):
            draw = round_robin.pair_round_robin(field.all, range(size), round)
            met += [tuple(sorted(table)) for table in draw.tables]
            field.play(draw)
            assert field.widest_lean() <= 1
        assert sorted(met) == list(combinations(range(size), 2))
        assert {each.byes for each in field.all} == {size % 2}


@settings(max_examples=40)
@given(st.integers(2, 12), st.data())
def test_in_a_round_robin_whoever_is_there_has_a_game_a_walkover_or_a_rest(size, data):
    field = Field(size)
    for round in range(1, round_robin.round_robin_rounds(size) + 1):
        active = data.draw(st.sets(st.integers(0, size - 1)))
        draw = round_robin.pair_round_robin(field.all, active, round)

        placed = [each for table in draw.tables for each in table] + [n for n, _ in draw.byes]
        assert sorted(placed) == sorted(active)
        assert not active & {opponent for _, opponent in draw.byes}
        assert field.rematches(draw) == 0
        field.play(draw)


@pytest.mark.parametrize("size", [8, 12, 20])
def test_seats_stay_even_as_entrants_withdraw(size):
    for seed in range(15):
        field, active = Field(size, seed=seed), set(range(size))
        for round in range(1, size):
            if field.chance.random() < 0.25:
                active.discard(field.chance.randrange(size))
            field.play(round_robin.pair_round_robin(field.all, active, round))
            assert field.widest_lean() <= 2
