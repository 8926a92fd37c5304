import os
import shutil
import subprocess
from typing import NamedTuple

import pytest

from tests.support.stack import Stack, need


class Certificate(NamedTuple):
    file: str
    key: str


@pytest.fixture
def district(tmp_path):
    """An empty PostgreSQL database, with nothing started."""
    with Stack.for_district(tmp_path) as stack:
        yield stack


@pytest.fixture(scope="session")
def program():
    """Finds a program. Debian keeps servers in a folder that only root's PATH has."""

    def find(name):
        found = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
        need(found, name)
        return found

    return find


@pytest.fixture
def certify(tmp_path, program):
    """Makes a self-signed certificate for a name such as IP:127.0.0.1."""

    def make(name):
        made = Certificate(str(tmp_path / "certificate.pem"), str(tmp_path / "key.pem"))
        options = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
        files = "-out", made.file, "-keyout", made.key
        command = program("openssl"), *options.split(), "-addext", f"subjectAltName={name}", *files
        subprocess.run(command, check=True, capture_output=True)
        return made

    return make
