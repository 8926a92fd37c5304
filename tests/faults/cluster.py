"""A PostgreSQL server of the test's own, which it may stop, freeze and starve."""

import os
import shutil
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import psycopg

from tests.support.stack import free_port, need, wait_for

FAST_SHUTDOWN = signal.SIGINT
# No checkpoint is written, so the next start has to recover as from a crash.
IMMEDIATE_SHUTDOWN = signal.SIGQUIT


def find_programs():
    """The folder of PostgreSQL's programs. Debian keeps it off the path."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    need(found, "PostgreSQL's initdb")
    return Path(found).resolve().parent


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        self.programs = find_programs()
        self.port = free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        self.process = None
        self.frozen = []

    def __enter__(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        options = "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C"
        assert self._spawn("initdb", "--no-sync", *options).wait() == 0, self.log()
        self.start()
        return self

    def __exit__(self, *error):
        self.stop(IMMEDIATE_SHUTDOWN)

    def _spawn(self, program, *options):
        with (self.folder / "log").open("a") as log:
            return subprocess.Popen(
                [self.programs / program, "-D", self.folder / "data", *options],
                user=self.user,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def log(self):
        return (self.folder / "log").read_text()

    def start(self):
        """Have it running and answering, whatever was done to it."""
        self._signal(self.frozen, signal.SIGCONT)
        self.frozen = []
        wait_for(self._answers)

    def _answers(self):
        # It gives up at once if the last of a killed server's processes is not yet gone.
        if self.process is None or self.process.poll() is not None:
            self.process = self._spawn(
                "postgres", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""
            )
        with suppress(psycopg.OperationalError), psycopg.connect(self.url, connect_timeout=10):
            return True
        return False

    def stop(self, how):
        self.process.send_signal(how)
        self.process.wait(60)

    def freeze(self):
        """Each of its processes leads a group of its own, so they are stopped one by one."""
        need(shutil.which("pgrep"), "pgrep")
        self.frozen = [self.process.pid]
        self._signal(self.frozen, signal.SIGSTOP)
        self.frozen += map(
            int, subprocess.check_output(["pgrep", "-P", str(self.process.pid)]).split()
        )
        self._signal(self.frozen, signal.SIGSTOP)

    def kill(self):
        self.freeze()
        self._signal(reversed(self.frozen), signal.SIGKILL)
        self.frozen = []
        self.process.wait(60)

    def _signal(self, pids, how):
        for pid in pids:
            with suppress(ProcessLookupError):
                os.kill(pid, how)
