"""A disk that can be filled without harming the machine."""

import errno
import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.stack import need


@contextmanager
def scratch_folder(*, own_disk):
    """Outside pytest's folder, which the postgres user may not enter."""
    with tempfile.TemporaryDirectory(prefix="mathpro-faults-") as name:
        if own_disk:
            mount = ["mount", "-t", "tmpfs", "-o", "size=128m,mode=700", "tmpfs", name]
            need(subprocess.run(mount, capture_output=True).returncode == 0, "to mount a tmpfs")
        try:
            yield Path(name)
        finally:
            if own_disk:
                subprocess.run(["umount", "--lazy", name], check=True)


@contextmanager
def filled(disk):
    assert disk.is_mount()
    with tempfile.TemporaryFile(dir=disk) as ballast:
        try:
            while True:
                os.write(ballast.fileno(), bytes(1 << 20))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
        yield
