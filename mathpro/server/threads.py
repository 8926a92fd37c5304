"""Long-lived threads that do blocking work for the event loop."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from django.db import close_old_connections

T = TypeVar("T")


class Threads:
    """A ThreadPoolExecutor's job, without its second future and that future's locks.

    The threads are daemons, so one that waits on a lost database cannot keep the process alive.
    """

    def __init__(self, count: int, name: str) -> None:
        self._queue: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]]] = SimpleQueue()
        for _ in range(count):
            threading.Thread(target=self._work, name=name, daemon=True).start()

    def run(self, work: Callable[[], T]) -> asyncio.Future[T]:
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.put((work, done))
        return done

    def run_on_database(self, work: Callable[[], T]) -> asyncio.Future[T]:
        """For work outside a request, where nothing else would drop a broken connection."""
        return self.run(partial(_on_database, work))

    def fail_waiting(self, error: Callable[[], Exception]) -> None:
        """Give up the work that no thread has begun."""
        with suppress(Empty):
            while True:
                _, done = self._queue.get_nowait()
                if not done.cancelled():
                    done.set_exception(error())

    def _work(self) -> None:
        while True:
            _do(*self._queue.get())


def _on_database(work: Callable[[], T]) -> T:
    try:
        return work()
    finally:
        close_old_connections()


def _do(work: Callable[[], Any], done: asyncio.Future[Any]) -> None:
    outcome: Any
    try:
        settle, outcome = done.set_result, work()
    except Exception as error:
        settle, outcome = done.set_exception, error
    with suppress(RuntimeError):  # The loop has closed.
        done.get_loop().call_soon_threadsafe(lambda: done.cancelled() or settle(outcome))
