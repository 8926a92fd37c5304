import sqlite3

import pytest
from django.core.exceptions import ImproperlyConfigured

from mathpro.core.sqlite.base import DatabaseWrapper


def check(monkeypatch, version):
    monkeypatch.setattr(sqlite3.dbapi2, "sqlite_version_info", version)
    DatabaseWrapper({}).check_database_version_supported()


def test_a_sqlite_without_returning_is_refused_by_its_version(monkeypatch):
    check(monkeypatch, (3, 35, 0))

    with pytest.raises(ImproperlyConfigured, match=r"3\.35 or later .* has 3\.34\.1"):
        check(monkeypatch, (3, 34, 1))
