import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.pairing import Field
from tournaments.formats.points import seat_tables, table_sizes


@given(st.integers(2, 300), st.integers(1, 8))
def test_tables_are_even_and_nobody_sits_alone(entrants, size):
    sizes = table_sizes(entrants, size)

    assert sum(sizes) == entrants
    assert max(sizes) - min(sizes) <= 1
    assert min(sizes) >= min(size, 2)
    assert max(sizes) <= (3 if size == 2 and entrants % 2 else size)


def rounds(field, size, count):
    for number in range(count):
        draw = seat_tables(field.all, size=size, later_rounds=count - number - 1, seed=str(number))
        yield draw
        field.play(draw)


@settings(max_examples=25)
@given(st.integers(2, 24), st.integers(1, 8), st.integers(0, 3))
def test_everyone_has_one_seat_in_every_round(entrants, size, classrooms):
    for draw in rounds(Field(entrants, classrooms=classrooms), size, 2):
        assert sorted(each for table in draw.tables for each in table) == list(range(entrants))
        assert sorted(map(len, draw.tables)) == sorted(table_sizes(entrants, size))
        assert draw.byes == []


@pytest.mark.parametrize(
    ("entrants", "size", "count"), [(4, 2, 3), (8, 2, 7), (9, 2, 3), (9, 3, 4), (16, 4, 3)]
)
def test_nobody_meets_twice_when_the_field_allows(entrants, size, count):
    field = Field(entrants)

    assert [field.rematches(draw) for draw in rounds(field, size, count)] == [0] * count


def test_a_school_meets_neither_classmates_nor_old_opponents():
    field = Field(600, classrooms=20)

    for draw in rounds(field, 4, 5):
        assert (field.rematches(draw), field.classmates(draw)) == (0, 0)


@pytest.mark.parametrize("size", range(2, 9))
def test_at_one_table_everyone_has_each_seat_once(size):
    seatings = [draw.tables[0] for draw in rounds(Field(size), size, size)]

    assert [sorted(seat) for seat in zip(*seatings, strict=True)] == [list(range(size))] * size
