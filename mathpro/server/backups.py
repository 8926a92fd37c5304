"""The embedded database and its key, as one zip file."""

import os
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from mathpro.core.models import Heartbeat
from mathpro.environment import DATABASE_FILE, KEY_FILE

SAFETY_COPIES_KEPT = 3
SERVING_WITHIN = timedelta(seconds=3)


def back_up(target: Path) -> None:
    """Write a backup, whole or not at all. SQLite copies one moment, while play goes on."""
    database = _database()
    if not database.exists():
        raise CommandError(f"There is no database at {database} yet.")
    if target.exists() and target.stat().st_size and not zipfile.is_zipfile(target):
        raise CommandError(f"{target} exists and is not a backup, so it is left alone.")
    with _explained(f"Cannot back up to {target}"), _scratch(target.parent) as scratch:
        _copy(database, scratch / DATABASE_FILE)
        unfinished = scratch / "backup.zip"
        unfinished.touch(0o600)
        with zipfile.ZipFile(unfinished, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.write(scratch / DATABASE_FILE, DATABASE_FILE)
            archive.writestr(KEY_FILE, settings.SECRET_KEY)
        _move_durably(unfinished, target)


def keep_safety_copy(occasion: str) -> Path:
    """Back up into the data folder. Old copies go, since they hold pupils who were since erased."""
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    target = folder / f"{timezone.now():%Y%m%d-%H%M%S-%f}-before-{occasion}.zip"
    back_up(target)
    for old in sorted(folder.glob(f"*-before-{occasion}.zip"))[:-SAFETY_COPIES_KEPT]:
        old.unlink()
    return target


def restore(source: Path) -> Path | None:
    """Replace the database and key, once the backup checks out. Gives where the old one went."""
    database = _database()
    with _scratch(database.parent) as scratch:
        with _explained(f"{source} is not a usable backup"):
            key, is_current = _unpack(source, scratch)
        _check_fit(key, is_current)
        with _explained("Cannot restore"):
            previous = _set_aside(database)
            _copy(scratch / DATABASE_FILE, database)
            if key != settings.SECRET_KEY:
                (scratch / KEY_FILE).touch(0o600)
                (scratch / KEY_FILE).write_text(key)
                _move_durably(scratch / KEY_FILE, settings.DATA_DIR / KEY_FILE)
    return previous


def _database() -> Path:
    if connection.vendor != "sqlite":
        raise CommandError("This is for the embedded database. For PostgreSQL, use pg_dump.")
    return Path(connection.settings_dict["NAME"])


def _unpack(source: Path, scratch: Path) -> tuple[str, bool]:
    """The backup's key, and whether its database needs no migrating."""
    with zipfile.ZipFile(source) as archive:
        key = archive.read(KEY_FILE).decode().strip()
        archive.extract(DATABASE_FILE, scratch)
    with closing(sqlite3.connect(scratch / DATABASE_FILE)) as copy:
        if not key or copy.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            raise ValueError("it is damaged")
        applied = set(copy.execute("SELECT app, name FROM django_migrations"))
    known = set(MigrationLoader(None).graph.nodes)
    if applied - known:
        raise ValueError("a later release made it, so upgrade MathPro first")
    return key, applied == known


def _check_fit(key: str, is_current: bool) -> None:
    if key != settings.SECRET_KEY and os.environ.get("MATHPRO_SECRET_KEY"):
        raise CommandError(
            "The backup has another key, so no login card would work. Unset MATHPRO_SECRET_KEY."
        )
    if (key != settings.SECRET_KEY or not is_current) and _is_serving():
        raise CommandError(
            "This backup has another key or is from an earlier release, which a running server "
            "cannot take in. Stop the server, wait a few seconds, and restore again."
        )


def _is_serving() -> bool:
    try:
        swept = Heartbeat.last(Heartbeat.SWEEP) if _database().exists() else None
    except DatabaseError:
        return False
    finally:
        connection.close()
    return swept is not None and timezone.now() - swept < SERVING_WITHIN


def _set_aside(database: Path) -> Path | None:
    if not database.exists():
        return None
    try:
        with closing(sqlite3.connect(database)) as present:
            present.execute("SELECT count(*) FROM sqlite_master")
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        # SQLite can neither copy nor overwrite a file that it cannot read.
        damaged = Path(tempfile.mkdtemp(prefix="damaged-", dir=database.parent))
        for suffix in "", "-wal", "-shm":
            if (part := database.with_name(database.name + suffix)).exists():
                shutil.move(part, damaged)
        return damaged
    return keep_safety_copy("restore")


def _copy(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def _move_durably(unfinished: Path, target: Path) -> None:
    with unfinished.open("rb+") as written:
        os.fsync(written.fileno())
    unfinished.replace(target)


@contextmanager
def _scratch(folder: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=".mathpro-", dir=folder) as path:
        yield Path(path)


@contextmanager
def _explained(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CommandError(f"{what}: {error.strerror or error}.") from None
    except KeyError as error:
        raise CommandError(f"{what}: {error.args[0]}.") from None
    except (
        ValueError,
        EOFError,
        RuntimeError,
        sqlite3.Error,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise CommandError(f"{what}: {error}.") from None
