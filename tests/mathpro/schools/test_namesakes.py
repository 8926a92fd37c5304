from tests.mathpro.rosters.helpers import upload


def with_alias(school):
    return sorted(row["name"] for row in school.ann.list("players/") if row["alias"])


def test_a_pupil_learns_an_alias_only_while_its_holder_has_a_namesake(school):
    head, cleo = school.organiser, f"players/{school.cleo.id}/"
    assert with_alias(school) == []

    head.patch(cleo, {"first_name": "ben", "last_name": "Baker", "student_id": "7"})
    assert with_alias(school) == ["Ben Baker"]
    upload(head, "Student ID,First name,Last name\n7,Ann,Archer\n")
    assert with_alias(school) == ["Ann Archer"]
    head.patch(cleo, {"status": "left"})
    assert with_alias(school) == ["Ann Archer"]
    head.delete(cleo)
    assert with_alias(school) == []


def test_a_namesake_in_another_school_is_none(school, outsider):
    outsider.add_pupil("Ann", "Archer")

    assert with_alias(school) == []
