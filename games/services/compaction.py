"""Old copies of an erased row, which SQLite would otherwise leave in its files."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from games.models import Move
from mathpro.core.models import Heartbeat
from mathpro.schools.models import Player

COMPACTED = "compacted"
QUIET = timedelta(minutes=5)


@contextmanager
def overwriting() -> Iterator[None]:
    """Zero what the block's transaction frees, and then empty the write-ahead log."""
    if _is_sqlite_at_rest():
        _run("PRAGMA secure_delete = ON")
    yield
    if _is_sqlite_at_rest():
        _empty_log()


def compact_if_due() -> None:
    """Rebuild the file after an erasure: a page that once split can still hold a stray copy.

    That stops all writing while it lasts, so it waits until nobody is playing.
    """
    if not _is_sqlite_at_rest():
        return
    now, compacted_at = timezone.now(), Heartbeat.last(COMPACTED)
    erased = Player.objects.filter(erased_at__isnull=False)
    if not (erased.filter(erased_at__gte=compacted_at) if compacted_at else erased).exists():
        return
    moved_at = Move.objects.order_by("-id").values_list("at", flat=True).first()
    if moved_at is None or now - moved_at > QUIET:
        _run("VACUUM")
        if _empty_log():
            Heartbeat.mark(COMPACTED, now)


def _is_sqlite_at_rest() -> bool:
    return connection.vendor == "sqlite" and not connection.in_atomic_block


def _empty_log() -> bool:
    """False if a reader was in the way. Moves wait as long as this does, so it soon gives up."""
    [usual] = _run("PRAGMA busy_timeout")
    _run("PRAGMA busy_timeout = 200")
    try:
        is_busy, *_ = _run("PRAGMA wal_checkpoint(TRUNCATE)")
    finally:
        _run(f"PRAGMA busy_timeout = {usual}")
    return not is_busy


def _run(statement: str) -> tuple[int, ...]:
    with connection.cursor() as cursor:
        return tuple(cursor.execute(statement).fetchone() or ())
