from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tournaments.formats.placings import best_total, placing_points
from tournaments.formats.scoring import shared_ranks


def test_the_manuals_example():
    assert placing_points([1, 2, 2, 4, 5]) == {1: 100, 2: 62.5, 4: 25, 5: 0}


@given(st.lists(st.integers(0, 9), min_size=1, max_size=40))
def test_their_mean_is_fifty(scores):
    ranks = shared_ranks(sorted(scores))
    points = placing_points(ranks)

    assert mean(points[rank] for rank in ranks) == pytest.approx(50)


def test_only_the_best_count_and_thirds_add_up_level():
    assert (best_total([10, 90, 50], 2), best_total([10, 90, 50], None)) == (140, 150)
    assert best_total([100 / 3] * 3, None) == best_total([100, 0, 0], None)
