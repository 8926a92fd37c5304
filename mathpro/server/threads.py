"""Long-lived threads that do blocking work for the event loop. Each keeps a database connection."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, OperationalError, close_old_connections, connections
from django.db.backends.postgresql.base import DatabaseWrapper

T = TypeVar("T")

# A thread that has waited this long may have slept through a restart of the database. Django's own
# health check would cost a busy thread a query for every request.
IDLE_SECONDS = 1

_this_thread = threading.local()


class Threads:
    """Used only from the event loop."""

    def __init__(
        self, count: int, name: str, initializer: Callable[[], None] | None = None
    ) -> None:
        self._pool = ThreadPoolExecutor(count, name, initializer)
        self._unfinished: set[Future[Any]] = set()
        self._handed_over: dict[Future[Any], Threads] = {}

    async def run(self, work: Callable[[], T]) -> T:
        future = self._pool.submit(_with_live_connection, work)
        self._unfinished.add(future)
        try:
            return await asyncio.wrap_future(future)
        except asyncio.CancelledError:
            if future not in self._handed_over:
                raise
            return await self._handed_over.pop(future).run(work)
        finally:
            self._unfinished.discard(future)

    async def run_on_database(self, work: Callable[[], T]) -> T:
        """For work outside a request, where nothing else would drop a broken connection."""
        return await self.run(partial(_on_database, work))

    def hand_over(self, to: "Threads") -> None:
        """Pass on the work that no thread has begun. Only such work can be cancelled."""
        self._handed_over |= {future: to for future in self._unfinished if future.cancel()}


def cut_off_from_database() -> None:
    """Make every query on this thread fail at once, as if the database were down."""
    connections[DEFAULT_DB_ALIAS] = _Unreachable(connections.settings[DEFAULT_DB_ALIAS])


class _Unreachable(DatabaseWrapper):
    def connect(self) -> None:
        raise OperationalError("it is not answering")


def _on_database(work: Callable[[], T]) -> T:
    try:
        return work()
    finally:
        close_old_connections()


def _with_live_connection(work: Callable[[], T]) -> T:
    if time.monotonic() - getattr(_this_thread, "worked_at", 0) > IDLE_SECONDS:
        database = connections[DEFAULT_DB_ALIAS]
        if database.connection is not None and not database.is_usable():
            database.close()
    try:
        return work()
    finally:
        _this_thread.worked_at = time.monotonic()
