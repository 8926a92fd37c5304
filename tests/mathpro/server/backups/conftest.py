from datetime import timedelta
from functools import partial

import pytest
from django.db import connection

from tests.mathpro.server.backups.laptop import Laptop
from tests.support.day import Day
from tests.support.dice import load_dice
from tournaments.services import recounts


@pytest.fixture
def laptop(transactional_db, settings, tmp_path):
    """The suite's own database as a laptop's. Rows must really commit, for a copy to hold them."""
    if connection.vendor != "sqlite":
        pytest.skip("only the embedded database has these backups")
    settings.DATA_DIR = tmp_path
    settings.BACKUP_DIR = tmp_path / "backups"
    return Laptop(tmp_path, settings)


@pytest.fixture
def new_day(transactional_db, school, messages, monkeypatch):
    load_dice(monkeypatch, (3, 4))
    monkeypatch.setattr(recounts, "REST_PER_ROW", timedelta(0))
    return partial(Day, school, messages)
