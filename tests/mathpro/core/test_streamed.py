from django.db import connection

from mathpro.core import sql
from mathpro.schools.models import School


def test_rows_are_streamed_without_sqlites_write_lock(transactional_db):
    School.objects.bulk_create(School(name=name) for name in "ABC")

    with sql.streamed(School.objects.order_by("name").values_list("name"), 2) as rows:
        assert connection.in_atomic_block == sql.is_postgresql()
        assert [name for (name,) in rows] == ["A", "B", "C"]


def test_a_query_that_can_have_no_rows_gives_none(db):
    with sql.streamed(School.objects.filter(id__in=[]).values_list("name"), 2) as rows:
        assert list(rows) == []
