"""A web process's pulse, which shows the clocks that pupils could reach it."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.db import Error
from django.utils import timezone

from mathpro.core import sql
from mathpro.core.models import Pulse
from mathpro.server.threads import Threads

PULSE_SECONDS = 0.5
HANG_SECONDS = 5

logger = logging.getLogger(__name__)


class PulseKeeper:
    """Also how a PostgreSQL that hangs is noticed: its sockets stay open, so nothing fails."""

    def __init__(self, on_hang: Callable[[], None]) -> None:
        self.database_hangs = False
        self._on_hang = on_hang

    async def keep(self) -> None:
        # SQLite's writers queue for one lock, so there a long wait is only someone's big import.
        patience = HANG_SECONDS if sql.is_postgresql() else None
        if patience is None and not settings.REDIS_URL:
            return  # No hang to notice, and the clocks stop when this process does.
        thread = Threads(1, "pulse")
        while True:
            marking = thread.run_on_database(_mark)
            await asyncio.wait([marking], timeout=patience)
            if not marking.done():
                logger.warning("The database has not answered for %d s.", HANG_SECONDS)
                self.database_hangs = True
                self._on_hang()
            with suppress(Error):
                await marking
            self.database_hangs = False
            await asyncio.sleep(PULSE_SECONDS)


def _mark() -> None:
    Pulse.mark(Pulse.WEB, timezone.now())
