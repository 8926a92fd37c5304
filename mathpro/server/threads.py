"""Long-lived threads that do blocking work for the event loop."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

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

    def _work(self) -> None:
        while True:
            _do(*self._queue.get())


def _do(work: Callable[[], Any], done: asyncio.Future[Any]) -> None:
    outcome: Any
    try:
        settle, outcome = done.set_result, work()
    except Exception as error:
        settle, outcome = done.set_exception, error
    with suppress(RuntimeError):  # The loop has closed.
        done.get_loop().call_soon_threadsafe(lambda: done.cancelled() or settle(outcome))
