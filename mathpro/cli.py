"""The `mathpro` command."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib.metadata import version

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mathpro.settings")
    command = sys.argv[1:2]
    if command in (["--version"], ["version"]):
        print(version("mathpro"))
        return
    try:
        with _throw_away_data() if command == ["demo"] else nullcontext():
            execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(f"mathpro: {error}")
    except OperationalError as error:
        sys.exit(f"mathpro: the database cannot be used: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


@contextmanager
def _throw_away_data() -> Iterator[None]:
    """Point the settings, which are not read yet, away from any real school's data."""
    with tempfile.TemporaryDirectory(prefix="mathpro-demo-", ignore_cleanup_errors=True) as folder:
        for name in "DATABASE_URL", "REDIS_URL", "MATHPRO_SECRET_KEY":
            os.environ.pop(name, None)
        os.environ["MATHPRO_DATA_DIR"] = folder
        yield
