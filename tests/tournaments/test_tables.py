from hypothesis import given
from hypothesis import strategies as st

from tournaments.pairing.tables import table_sizes


@given(st.integers(2, 300), st.integers(1, 8))
def test_tables_are_even_and_nobody_sits_alone(entrants, size):
    sizes = table_sizes(entrants, size)

    assert sum(sizes) == entrants
    assert max(sizes) - min(sizes) <= 1
    assert min(sizes) >= min(size, 2)
    assert max(sizes) <= (3 if size == 2 and entrants % 2 else size)
