"""Whole schools move up a year with no ids, and with many namesakes."""

import random

import pytest

from mathpro.rosters.readers.entries import Entry, Place, Warnings
from mathpro.rosters.services.known import Known
from mathpro.rosters.services.matches import match

YEARS = 4


def september(chance):
    """The pupils, and next year's rows as (name, class, the pupil that it truly is)."""
    size, streams = chance.choice([6, 12, 25]), chance.choice(["A", "AB"])
    names, is_mixed = chance.choice([2, 10]) * size * YEARS * len(streams), chance.random() < 0.3
    known, rows = [], []
    for year in range(YEARS):
        for stream in streams * size:
            name = f"N{chance.randrange(names)}"
            if year + 1 < YEARS and chance.random() > 0.05:
                rows.append(
                    (
                        name,
                        f"{year + 1}{chance.choice(streams) if is_mixed else stream}",
                        len(known),
                    )
                )
            known.append(Known(name, "", f"{year}{stream}"))
    rows += [(f"N{chance.randrange(names)}", f"0{stream}", None) for stream in streams * size]
    chance.shuffle(rows)
    return known, rows


@pytest.mark.parametrize("seed", [*range(5), 109])
def test_no_row_gets_another_childs_record_in_silence(seed):
    chance = random.Random(seed)
    doubted = listed = 0
    for _ in range(100):
        known, rows = september(chance)
        entries = [Entry(Place(at), row[0], classroom=row[1]) for at, row in enumerate(rows)]
        matches, doubts = match(entries, known, Warnings(), None, {})
        raised = {doubt.row for doubt in doubts}
        wrong = {at for at, row in enumerate(rows) if matches[at] != row[2]}
        assert [(rows[at], matches[at]) for at in wrong - raised] == []
        doubted, listed = doubted + len(raised), listed + len(rows)
    # Asking about every row would pass too.
    assert doubted < listed / 5
