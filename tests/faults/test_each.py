"""Each fault in a tournament of its own, for longer than the shortest turn clock."""

import os
import re
import signal
import subprocess

import pytest

from tests.faults import faults
from tests.faults.day import made_by_pupils, tournament_day
from tests.support.stack import ROOT

pytestmark = [
    pytest.mark.processes,
    pytest.mark.skipif(
        not os.environ.get("MATHPRO_TEST_ALL_FAULTS"),
        reason="takes minutes; set MATHPRO_TEST_ALL_FAULTS=1",
    ),
]


@pytest.fixture(scope="class")
def day(request, tmp_path_factory):
    """A class's tests share their processes, which take longer to start than to break."""
    folder = tmp_path_factory.mktemp("day")
    with tournament_day(folder, postgresql=request.cls.postgresql, thorough=True) as day:
        yield day


def survive(day, fault):
    day.begin(rounds=2)
    day.open_round()
    fault(day)
    day.finish()


def run_from_the_manual(day, program):
    [command] = re.findall(f"^{program} .*", (ROOT / "docs/backups.md").read_text(), re.M)
    env = day.stack.env | {"PATH": f"{day.cluster.programs}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(command, shell=True, env=env, cwd=day.stack.folder, check=True, timeout=120)


class TestDistrict:
    postgresql = True

    @pytest.mark.parametrize(
        "fault",
        [
            faults.flush_redis,
            faults.stop_redis,
            faults.freeze_redis,
            faults.restart_postgresql,
            faults.kill_postgresql,
            faults.freeze_postgresql,
            faults.kill_web,
            faults.kill_worker,
            faults.kill_beat,
            faults.run_two_beats,
        ],
    )
    def test_it_survives(self, day, fault):
        survive(day, fault)

    def test_the_manuals_dump_during_play_restores_to_a_tournament_that_finishes(self, day):
        day.begin(rounds=2)
        day.open_round()
        before_dump = day.acknowledged_moves()
        run_from_the_manual(day, "pg_dump")
        day.see_moves()
        day.stop_pupils()
        before_restore = day.acknowledged_moves()

        for name in "web", "worker", "beat":
            day.stack.stop(name, signal.SIGTERM)
        run_from_the_manual(day, "pg_restore")
        day.stack.start_celery("worker")
        day.stack.start_celery("beat")
        day.stack.start_web()

        restored = made_by_pupils(day.stored_moves())
        assert before_dump.items() <= restored.items() < before_restore.items()
        for pupil in day.pupils:
            pupil.forget_all_but(restored)
            pupil.start()
        day.finish()


class TestLaptop:
    postgresql = False

    @pytest.mark.parametrize("fault", [faults.kill_web, faults.forbid_writing])
    def test_it_survives(self, day, fault):
        survive(day, fault)


@pytest.mark.parametrize("postgresql", [False, True], ids=["laptop", "district"])
def test_a_full_disk_is_survived(tmp_path, postgresql):
    with tournament_day(tmp_path, postgresql=postgresql, own_disk=True, thorough=True) as day:
        survive(day, faults.fill_the_disk)
