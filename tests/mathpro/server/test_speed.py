import pytest

from mathpro.server import speed


@pytest.fixture
def tables(school, monkeypatch):
    def tables(*, milliseconds):
        monkeypatch.setattr(speed, "milliseconds_for_standard_work", lambda: milliseconds)
        speed.tables_carried.cache_clear()
        return school.teacher.get("capacity/")["tables"]

    yield tables
    speed.tables_carried.cache_clear()


def test_a_slower_machine_carries_fewer_tables(tables):
    assert tables(milliseconds=20) == pytest.approx(tables(milliseconds=5) / 4, abs=10)
    assert tables(milliseconds=10_000) == 10
