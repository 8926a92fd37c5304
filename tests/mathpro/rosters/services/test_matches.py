import pytest

from mathpro.rosters.readers.entries import BadRoster, Entry, Namesakes, Place, Warnings
from mathpro.rosters.services.known import Known
from mathpro.rosters.services.matches import match


def people(text):
    """ "Sam/4A/7 Ann/5B" as (name, class, id)."""
    return [[*word.replace("_", " ").split("/"), "", ""][:3] for word in text.split()]


def run(school, file, namesakes=None):
    known = [Known(name, id, classroom) for name, classroom, id in people(school)]
    entries = [
        Entry(Place(row), name, student_id=id, classroom=classroom)
        for row, (name, classroom, id) in enumerate(people(file), 1)
    ]
    warnings = Warnings()
    matches, doubts = match(entries, known, warnings, namesakes, {})
    for row, _, question in doubts:
        if question:
            raise BadRoster(question, entries[row].place, code="ambiguous_pupil")
    return matches, [place.row for place, _ in warnings]


@pytest.mark.parametrize(
    ("school", "file", "matches", "warned"),
    [
        # Again, with or without ids.
        ("Sam/4A Sam/4A Sam/5B", "Sam/5B SAM/4A Sam/4A", [2, 0, 1], []),
        ("Sam/4A/1 Sam/4A/2", "Sam/4A Sam/4A", [0, 1], []),
        ("Sam/4A/1 Sam/5B/2", "Sam Sam", [0, 1], []),
        ("Sam/4A/1 Sam/4A/2", "Sam/4A Sam/4A/1", [1, 0], []),
        ("Sam/4A Sam/4A Ann/4A", "Sam/4A/1 Sam/4A/2 Ann/4A/3", [0, 1, 2], [1, 2]),
        ("O'Neill/4A", "O\u2019Neill/4A", [0], []),
        # Namesakes arrive.
        ("Sam/4A", "Sam/4A Sam/4A Sam/5B", [0, None, None], []),
        ("Sam/4A/1", "Sam/4A/2", [None], [1]),
        ("Sam/4A Ann/4A Ben/4A", "Sam/5B Cy/5B Di/5B", [None, None, None], [1]),
        ("Zoë_Ray/4A", "Ray_Zoe/4A", [None], [1]),
        # Moves.
        ("Sam/4A/1 Ann/4A/2 Ben/4A/3", "Sam/5B/1", [0], []),
        ("Sam/4A Ann/4A Cy/5B", "Sam/5B Ann/4A Cy/5B", [0, 1, 2], []),
        ("Sam/4A Sam/4A Ann/4A", "Sam/5A Sam/5A Ann/5A", [0, 1, 2], [1, 2]),
        # Everyone moves up a year, so the Sam in 5A is not the one who was there.
        ("Sam/4A Sam/5A Bo/5A Cy/5A", "Sam/5A Sam/6A Bo/6A Cy/6A", [0, 1, 2, 3], [2]),
        ("Sam/4A Ann/4A Sam/6C", "Sam/5B Ann/4A Sam/6C", [0, 1, 2], []),
        ("Sam Ann Ben", "Sam/4A", [0], []),
        # Ids that lost their zeros, and names that changed.
        ("Sam/4A/007", "Sam/4A/7", [0], [1]),
        ("Sam/4A/007", "Ann/4A/7", [None], [1]),
        ("Sam/4A/007", "Sam/4A/7 Sam/4A/007", [None, 0], [1]),
        ("Sam_Lee/4A/1 Sam_Lee/4A/2", "Samuel_Lee/4A/1 Sam_Lee/4A/2", [0, 1], []),
        ("Sam/4A/1", "Ann/4A/1", [0], [1]),
    ],
)
def test_who_is_who(school, file, matches, warned):
    assert run(school, file) == (matches, warned)


@pytest.mark.parametrize(
    ("school", "file", "row"),
    [
        ("Sam/4A Sam/4A", "Sam/4A Sam/5B", 2),
        ("Sam/4A Sam/5B", "Sam/6C", 1),
        ("Sam/4A", "Sam/5B Sam/6C", 1),
        ("Sam/4A Sam/5B", "Sam//7", 1),
        ("Sam/4A Ann/4A Ben/4A", "Sam/5B", 1),
        ("Sam/4A Sam/5A Bo/5A Cy/5A", "Sam/5A Bo/6A Cy/6A", 1),
        ("Sam/4A Bo/4A Sam/5A", "Sam/5A Bo/5A", 1),
        ("Sam_Lee/4A/1 Ann_Lee/4A/2", "Ann_Lee/4A/1 Sam_Lee/4A/2", 1),
        ("Sam/4A/1 Ann/4A/2", "Cy/5B/1 Di/5B/2", 1),
    ],
)
def test_doubt_is_refused(school, file, row):
    with pytest.raises(BadRoster) as caught:
        run(school, file)
    assert (caught.value.code, caught.value.row) == ("ambiguous_pupil", row)


def test_the_teacher_settles_a_doubt():
    school = "Sam/4A Ann/4A Ben/4A"
    assert run(school, "Sam/5B", Namesakes.MOVE) == ([0], [])
    assert run(school, "Sam/5B", Namesakes.ADD) == ([None], [1])
