"""Background jobs. The database holds what is due; a message is only a hint to look."""

import logging
import os
import threading
import time
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

from celery import shared_task
from celery.beat import Scheduler
from django.db import (
    InterfaceError,
    OperationalError,
    close_old_connections,
    connection,
    transaction,
)

from mathpro.celery import SCHEDULE, app
from mathpro.core import broker

P = ParamSpec("P")

# Sweeps come several times a second, and each would report the same outage.
QUIET_SECONDS = 10

logger = logging.getLogger(__name__)
_publishers = threading.local()
_queues: dict[str, str] = {}
_quiet_until = 0.0


def job(*, queue: str, every: float | None = None) -> Callable[[Callable[P, None]], Any]:
    """Declare a Celery task. It takes ids as text, and must be safe to run twice or never.

    With `every`, beat also sends it that many seconds apart.
    """

    def declare(function: Callable[P, None]) -> Any:
        @wraps(function)
        def run(*args: P.args, **kwargs: P.kwargs) -> None:
            try:
                function(*args, **kwargs)
            except (OperationalError, InterfaceError) as error:
                _note_lost_database(error)
            finally:
                if not connection.in_atomic_block:
                    close_old_connections()

        name = f"{function.__module__}.{function.__name__}".replace(".learning.", ".coaching.")
        _queues[name] = queue
        if every:
            # Expiry keeps a stopped worker from coming back to a heap of them.
            entry = {"task": name, "schedule": every, "options": {"expires": max(5, every)}}
            SCHEDULE[name] = entry
        return shared_task(name=name)(run)

    return declare


def _note_lost_database(error: Exception) -> None:
    global _quiet_until
    if time.monotonic() >= _quiet_until:
        _quiet_until = time.monotonic() + QUIET_SECONDS
        logger.warning("Jobs wait for the database: %s", error)


def route(name: str, *args: Any, **kwargs: Any) -> dict[str, str] | None:
    """Celery's router: each task goes to the queue that it was declared with."""
    return {"queue": _queues[name]} if name in _queues else None


class Beat(Scheduler):
    """Its messages are hints too. Celery's own logs two tracebacks for each that is not taken."""

    def adjust(self, n: Any, drift: float = 0) -> Any:
        """Celery's own wakes 10 ms early, and spins until the entry is due."""
        return n

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        broker.attempt(lambda: self.apply_async(entry, producer=producer, advance=False))


def enqueue(task_name: str, *args: Any) -> None:
    """Hint at a task once the present transaction commits. A lost hint is left to a sweep."""
    transaction.on_commit(lambda: broker.attempt(lambda: send(task_name, args)))


def send(task_name: str, args: tuple[Any, ...]) -> None:
    # One connection a thread, made again after a fork or a failure.
    if getattr(_publishers, "pid", None) != os.getpid():
        _publishers.connection = app.connection_for_write(
            connect_timeout=broker.TIMEOUT_SECONDS,
            transport_options={
                "max_retries": 0,
                "socket_timeout": broker.TIMEOUT_SECONDS,
                "socket_connect_timeout": broker.TIMEOUT_SECONDS,
            },
        )
    _publishers.pid = None
    task: Any = app.tasks[task_name]
    task.apply_async(args, connection=_publishers.connection)
    _publishers.pid = os.getpid()
