"""Long-lived threads that do blocking work for the event loop. Each keeps a database connection."""

import asyncio
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, Error, OperationalError, close_old_connections, connections
from django.db.backends.postgresql.base import DatabaseWrapper

T = TypeVar("T")
R = TypeVar("R")
WarmUp = Callable[[], None] | None
"""What a thread does as it starts, so that its first work is no slower than the rest."""

# A thread that has waited this long may have slept through a restart of the database. Django's own
# health check would cost a busy thread a query for every request.
IDLE_SECONDS = 1


class Threads:
    """A thread pool without ThreadPoolExecutor's second future, whose locks slow every move.

    The threads are daemons, so one that waits on a lost database cannot keep the process alive.
    """

    def __init__(self, count: int, name: str, warm_up: WarmUp = None) -> None:
        self._queue: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]]] = SimpleQueue()
        self.unfinished: set[asyncio.Future[Any]] = set()
        for _ in range(count):
            _start(self._work, name, warm_up)

    def run(self, work: Callable[[], T]) -> asyncio.Future[T]:
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self.unfinished.add(done)
        done.add_done_callback(self.unfinished.discard)
        self._queue.put((work, done))
        return done

    def run_on_database(self, work: Callable[[], T]) -> asyncio.Future[T]:
        """For work outside a request, where nothing else would drop a broken connection."""
        return self.run(partial(_on_database, work))

    def hand_over(self, to: "Threads") -> None:
        """Pass on the work that no thread has begun."""
        for each in _waiting_in(self._queue):
            to._queue.put(each)

    def _work(self) -> None:
        while True:
            since = time.monotonic()
            _do(*self._queue.get(), idle_since=since)


class Batches(Generic[T, R]):
    """One thread that takes all that is waiting at once, so the further behind, the faster it goes.

    Nothing waits for a batch to fill. `work` gives a result for each item, and must not raise.
    """

    def __init__(
        self,
        work: Callable[[Sequence[T]], Sequence[R | None]],
        most: int,
        name: str,
        warm_up: WarmUp = None,
    ) -> None:
        self._queue: SimpleQueue[tuple[T, asyncio.Future[R | None]]] = SimpleQueue()
        _start(partial(self._work, work, most), name, warm_up)

    def run(self, item: T) -> asyncio.Future[R | None]:
        done: asyncio.Future[R | None] = asyncio.get_running_loop().create_future()
        self._queue.put((item, done))
        return done

    def give_up(self) -> None:
        """Give None for each item that the thread has not begun. Call it on the event loop."""
        _settle((done, None) for _, done in _waiting_in(self._queue))

    def _work(self, work: Callable[[Sequence[T]], Sequence[R | None]], most: int) -> None:
        while True:
            since = time.monotonic()
            batch = [self._queue.get(), *islice(_waiting_in(self._queue), most - 1)]
            items, futures = zip(*batch, strict=True)
            _drop_dead_connection(idle_since=since)
            outcomes = zip(futures, work(items), strict=True)
            with suppress(RuntimeError):  # The loop has closed.
                futures[0].get_loop().call_soon_threadsafe(_settle, outcomes)


def _start(work: Callable[[], None], name: str, warm_up: WarmUp) -> None:
    def run() -> None:
        if warm_up:
            # The first request finds out for itself that the database is down.
            with suppress(Error):
                _on_database(warm_up)
        work()

    threading.Thread(target=run, name=name, daemon=True).start()


def _waiting_in(queue: SimpleQueue[T]) -> Iterator[T]:
    with suppress(Empty):
        while True:
            yield queue.get_nowait()


def _settle(outcomes: Iterable[tuple[asyncio.Future[Any], object]]) -> None:
    for done, outcome in outcomes:
        if not done.cancelled():
            done.set_result(outcome)


class CutOffThreads(Threads):
    """Here every query fails at once, so a request is handled as if the database were down."""

    def _work(self) -> None:
        connections[DEFAULT_DB_ALIAS] = _Unreachable(connections.settings[DEFAULT_DB_ALIAS])
        super()._work()


class _Unreachable(DatabaseWrapper):
    def connect(self) -> None:
        raise OperationalError("it is not responding")


def _on_database(work: Callable[[], T]) -> T:
    try:
        return work()
    finally:
        close_old_connections()


def _do(work: Callable[[], Any], done: asyncio.Future[Any], *, idle_since: float) -> None:
    outcome: Any
    try:
        _drop_dead_connection(idle_since=idle_since)
        settle, outcome = done.set_result, work()
    except Exception as error:
        settle, outcome = done.set_exception, error
    with suppress(RuntimeError):  # The loop has closed.
        done.get_loop().call_soon_threadsafe(lambda: done.cancelled() or settle(outcome))


def _drop_dead_connection(*, idle_since: float) -> None:
    if time.monotonic() - idle_since > IDLE_SECONDS:
        database = connections[DEFAULT_DB_ALIAS]
        if database.connection is not None and not database.is_usable():
            database.close()
