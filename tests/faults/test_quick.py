"""One tournament that takes several faults in turn, on the database that the suite is using."""

import pytest
from django.db import connection

from tests.faults import faults
from tests.faults.day import tournament_day

FAULTS = {
    "sqlite": [faults.kill_web, faults.forbid_writing],
    "postgresql": [
        faults.kill_web_worker_and_beat,
        faults.freeze_and_then_stop_redis,
        faults.crash_postgresql,
    ],
}


@pytest.mark.processes
@pytest.mark.database
def test_a_tournament_survives_one_fault_after_another(tmp_path):
    in_turn = FAULTS[connection.vendor]
    postgresql = connection.vendor == "postgresql"

    with tournament_day(tmp_path, postgresql=postgresql) as day:
        day.begin(rounds=len(in_turn))
        for fault in in_turn:
            day.open_round()
            fault(day)
        day.finish()
