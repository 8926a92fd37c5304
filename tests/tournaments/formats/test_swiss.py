from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.pairing import Field
from tournaments.formats import swiss
from tournaments.formats.pairing.contenders import Draw, strains_seats
from tournaments.formats.swiss import pair_swiss


def pairs(draw):
    return sorted(sorted(table) for table in draw.tables)


def every_pairing(contenders):
    if not contenders:
        yield []
    for index in range(1, len(contenders)):
        for rest in every_pairing(contenders[1:index] + contenders[index + 1 :]):
            yield [(contenders[0], contenders[index]), *rest]


def faults(matches):
    """In the manual's order."""
    return (
        sum(a.met.get(b.number, 0) for a, b in matches),
        sum(strains_seats(a.lean, b.lean) for a, b in matches),
        sum((a.points - b.points) ** 2 for a, b in matches),
        sum(a.is_classmate(b) for a, b in matches),
    )


def test_after_ab_cd_and_ac_bd_comes_ad_bc():
    field = Field(4)
    field.play(Draw([[0, 1], [2, 3]]))
    field.play(Draw([[2, 0], [1, 3]]))
    for contender, points in zip(field.all, (2, 2, 0, 0), strict=True):
        contender.points = points

    assert pairs(pair_swiss(field.all, later_rounds=0, seed="")) == [[0, 3], [1, 2]]


@pytest.mark.parametrize(
    ("size", "seeds"), [(5, 20), (6, 40), (7, 40), (8, 100), (9, 10), (10, 20), (21, 2), (32, 1)]
)
def test_the_longest_swiss_has_no_rematch_second_bye_or_lopsided_seats(size, seeds):
    for seed in range(seeds):
        field = Field(size, classrooms=3, seed=seed)
        for later in reversed(range(size - 1)):
            draw = pair_swiss(field.all, later_rounds=later, seed=f"{seed}:{later}")
            assert (field.rematches(draw), len(draw.tables)) == (0, size // 2)
            field.play(draw)
            assert field.widest_lean() <= 2
        assert max(each.byes for each in field.all) == size % 2


def test_it_passes_over_the_best_round_when_that_leads_to_a_dead_end():
    field = Field(6)
    field.play(Draw([[0, 3], [1, 4], [2, 5]]))
    field.play(Draw([[4, 0], [5, 1], [3, 2]]))
    for contender, points in zip(field.all, (2, 1, 0, 1, 0, 2), strict=True):
        contender.points = points
    leaves_two_triangles = [[0, 5], [1, 3], [2, 4]]

    assert pairs(pair_swiss(field.all, later_rounds=0, seed="")) == leaves_two_triangles
    assert pairs(pair_swiss(field.all, later_rounds=1, seed="")) != leaves_two_triangles


comings_and_goings = st.lists(
    st.tuples(st.booleans(), st.sets(st.integers(0, 9), max_size=3)), min_size=1, max_size=7
)


@settings(max_examples=120)
@given(st.integers(2, 8), comings_and_goings, st.integers(0, 99), st.booleans())
def test_with_late_joins_and_absences_no_pairing_is_better(size, rounds, seed, looks_ahead):
    field = Field(size, classrooms=3, seed=seed)
    for number, (joins, away) in enumerate(rounds, start=1):
        if joins and len(field.all) < 9:
            field.join()
        active = [each for each in field.all if each.number not in away]
        later = len(rounds) - number if looks_ahead else 0
        draw = pair_swiss(active, later_rounds=later, seed=f"{seed}:{number}")

        assert draw == pair_swiss(active, later_rounds=later, seed=f"{seed}:{number}")
        byes = [field.all[each] for each, _ in draw.byes]
        matches = [(field.all[a], field.all[b]) for a, b in draw.tables]
        assert Counter([*byes, *(each for match in matches for each in match)]) == Counter(active)
        assert len(byes) == len(active) % 2
        due = [each for each in active if each.byes == min(other.byes for other in active)]
        assert all(each in due for each in byes)
        fewest_rematches = min(
            faults(pairing)[0]
            for bye in (due if byes else [None])
            for pairing in every_pairing([each for each in active if each is not bye])
        )
        assert faults(matches)[0] == fewest_rematches
        if not later:
            playing = [each for each in active if each not in byes]
            assert faults(matches) == min(map(faults, every_pairing(playing)))
        field.play(draw)


@pytest.mark.parametrize("size", [5, 201])
def test_the_bye_goes_to_the_lowest_but_not_to_someone_who_has_just_come(size):
    field = Field(size - 1)
    field.play(pair_swiss(field.all, later_rounds=0, seed=""))
    field.all[2].points = 0
    for other in field.all[:2] + field.all[3:]:
        other.points = 1
    field.join()

    assert pair_swiss(field.all, later_rounds=0, seed="").byes == [(2, None)]


@pytest.mark.parametrize(("size", "rounds"), [(131, 50), (601, 8)])
def test_a_field_matched_in_stretches_keeps_the_same_promises(size, rounds):
    field = Field(size, classrooms=20)
    for number in range(rounds):
        active = [each for each in field.all if field.chance.random() > 0.01]
        draw = pair_swiss(active, later_rounds=rounds - number - 1, seed=str(number))
        assert (field.rematches(draw), len(draw.tables)) == (0, len(active) // 2)
        if rounds < 10:
            gaps = [abs(field.all[a].points - field.all[b].points) for a, b in draw.tables]
            assert sum(gap > 0 for gap in gaps) <= len({each.points for each in active})
            assert field.classmates(draw) <= 1
        field.play(draw)
        field.join()
    assert field.widest_lean() <= 2
    assert max(each.byes for each in field.all) <= 1


def test_a_stretch_that_has_all_met_looks_further():
    field = Field(200)
    tail = field.all[-2 * swiss.STRETCH :]
    for contender in tail:
        contender.points = -1
        contender.met = {other.number: 1 for other in tail if other is not contender}

    assert field.rematches(pair_swiss(field.all, later_rounds=0, seed="")) == 0


@pytest.mark.parametrize("size", [30, 600])
def test_two_equal_classrooms_face_each_other(size):
    field = Field(size, classrooms=2)

    assert field.classmates(pair_swiss(field.all, later_rounds=2, seed="")) == 0
