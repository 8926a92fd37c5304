"""A web process's heartbeat, by which the clocks know that pupils could have moved."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.db import Error

from mathpro.core import sql, timekeeper
from mathpro.core.models import Heartbeat
from mathpro.server.threads import Threads

HEARTBEAT_SECONDS = 0.5
HANG_SECONDS = 5

logger = logging.getLogger(__name__)


class HeartbeatKeeper:
    """Writes the heartbeat, and notices when PostgreSQL hangs.

    A hung server keeps its sockets open, so no query fails. The sign is a write that never ends.
    """

    def __init__(self, on_hang: Callable[[], None]) -> None:
        self.database_hangs = False
        self._on_hang = on_hang

    async def keep(self) -> None:
        # SQLite's writers queue for one lock, so there a long wait is only someone's big import.
        patience = HANG_SECONDS if sql.is_postgresql() else None
        if patience is None and not settings.REDIS_URL:
            return  # No hang to notice, and the clocks stop when this process does.
        thread = Threads(1, "heartbeat")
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
            await asyncio.sleep(HEARTBEAT_SECONDS)


def _mark() -> None:
    Heartbeat.mark(Heartbeat.WEB, timekeeper.now())
