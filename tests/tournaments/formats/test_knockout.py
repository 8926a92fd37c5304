import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.pairing import Field
from tournaments.formats import knockout


def test_the_bracket_keeps_the_best_apart():
    assert [seed + 1 for seed in knockout.bracket(8)] == [1, 8, 4, 5, 2, 7, 3, 6]


@given(st.integers(2, 70))
def test_byes_go_to_the_top_seeds_and_the_top_two_meet_last(size):
    field, still_in = Field(size), set(range(size))
    rounds = knockout.knockout_rounds(size)
    for round in range(1, rounds + 1):
        draw = knockout.pair_knockout(field.all, still_in, still_in, round, seed="")
        byes = sorted(each for each, _ in draw.byes)
        assert byes == (list(range(2**rounds - size)) if round == 1 else [])
        still_in = {*byes, *map(min, draw.tables)}
        field.play(draw)

    assert [sorted(table) for table in draw.tables] == [[0, 1]]


@pytest.mark.parametrize(
    ("active", "withdrawn", "byes"),
    [({1}, set(), [(1, 0)]), (set(), set(), [(0, 1)]), (set(), {0}, [(1, 0)]), (set(), {0, 1}, [])],
)
def test_a_walkover_goes_to_whoever_is_there_then_to_the_higher_seed(active, withdrawn, byes):
    field = Field(2)
    for number in withdrawn:
        field.all[number].withdrawn = True

    draw = knockout.pair_knockout(field.all, {0, 1}, active, 1, seed="")

    assert (draw.tables, draw.byes) == ([], byes)


@pytest.mark.parametrize(("size", "classrooms"), [(8, 2), (32, 2), (27, 3), (600, 20)])
def test_lots_keep_the_chosen_seeds_and_part_classmates(size, classrooms):
    for seed in "abcde":
        field = Field(size, classrooms=classrooms)
        order = knockout.draw_lots(field.all, range(2, size), seed=seed)
        assert (order[:2], sorted(order)) == ([0, 1], list(range(size)))

        draw = knockout.pair_knockout(field.all, range(size), range(size), 1, seed=seed)
        draw.tables = [[order[place] for place in table] for table in draw.tables]
        assert field.classmates(draw) == 0
