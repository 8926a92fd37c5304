import pytest

from tests.schools.rosters.helpers import DATA, EXPECTED, HEADER, SAMPLES, counts, upload


@pytest.mark.parametrize("sample", SAMPLES)
def test_each_sample_imports_as_expected_and_only_once(school, sample):
    content = (DATA / sample).read_bytes()
    first = upload(school.organiser, content)
    assert [{field: p[field] for field in HEADER} for p in first["players"]] == EXPECTED
    assert (counts(first), first["warnings"]) == ((5, 0, 0), [])
    again = upload(school.organiser, content)
    assert counts(again) == (0, 0, 5)
    assert [p["id"] for p in again["players"]] == [p["id"] for p in first["players"]]
