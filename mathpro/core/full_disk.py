"""A full disk refuses moves, which need new rows, but may still take pulses, which do not.

So the clocks would never learn of it from a missing pulse, and are told.
"""

import sqlite3
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import Error
from django.utils import timezone
from psycopg.errors import DiskFull

from mathpro.core.models import Pulse

PULSE = "disk full"
# Refused clients try again every second, so after this long without a refusal there is room.
LINGERS = timedelta(seconds=5)


def note_if_full(error: BaseException) -> None:
    cause = error.__cause__
    if isinstance(cause, DiskFull) or getattr(cause, "sqlite_errorcode", 0) == sqlite3.SQLITE_FULL:
        with suppress(Error):
            Pulse.mark(PULSE, timezone.now())


def is_full(now: datetime) -> bool:
    refused_at = Pulse.last(PULSE)
    return refused_at is not None and abs(now - refused_at) < LINGERS
