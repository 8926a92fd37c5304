"""boardgame.io, on the same PostgreSQL as MathPro. It needs Node and npm."""

import json
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from benchmarks.school import POSTGRES_URL
from tests.support.stack import Stack


@contextmanager
def installed_peer():
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(Path(__file__).parent, folder, dirs_exist_ok=True)
        subprocess.run(["npm", "install", "--silent"], cwd=folder, check=True)
        yield folder


def run_peer(folder, script, **settings):
    """Run one of the loads against a fresh server and database, and give its figures."""
    with Stack(folder, POSTGRES_URL) as scratch:
        settings |= {"DATABASE_URL": scratch.env["DATABASE_URL"], "PORT": scratch.port}
        env = os.environ | {name: str(value) for name, value in settings.items()}
        return json.loads(subprocess.check_output(["node", script], cwd=folder, env=env))
