"""Background jobs.

The database holds what is due, and a message only prompts a worker to look. So a message may be
lost or arrive twice, and no caller ever waits for the broker or fails because of it.
"""

import logging
import os
import threading
import time
from typing import Any

from celery import Task
from celery.beat import Scheduler
from django.db import (
    InterfaceError,
    OperationalError,
    close_old_connections,
    connection,
    transaction,
)

from mathpro.celery import app
from mathpro.core import broker

# Sweeps come several times a second, and each would report the same outage.
QUIET_SECONDS = 10

logger = logging.getLogger(__name__)
_publishers = threading.local()
_quiet_until = 0.0


class Job(Task):  # type: ignore[type-arg]
    """The base of every task. A task takes ids as text, and must be safe to run twice or never.

    A task that loses the database simply ends, because a later sweep finds the same work due.
    """

    def __call__(self, *args: Any, **kwargs: Any) -> None:
        try:
            super().__call__(*args, **kwargs)
        except (OperationalError, InterfaceError) as error:
            _note_lost_database(error)
        finally:
            if not connection.in_atomic_block:
                close_old_connections()


def _note_lost_database(error: Exception) -> None:
    global _quiet_until
    if time.monotonic() >= _quiet_until:
        _quiet_until = time.monotonic() + QUIET_SECONDS
        logger.warning("Jobs wait for the database: %s", error)


class Beat(Scheduler):
    """Celery's scheduler, made cheap enough to send several sweeps a second."""

    def adjust(self, n: Any, drift: float = 0) -> Any:
        """Sleep the whole wait. Celery's own wakes 10 ms early, and spins until an entry is due."""
        return n

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        """Skip a sweep that the broker will not take. Celery's own logs two tracebacks for it."""
        broker.attempt(lambda: self.apply_async(entry, producer=producer, advance=False))


def enqueue(task_name: str, *args: Any) -> None:
    """Send a task's message once the present transaction commits.

    Services name a task and do not import it, because the tasks import the services.
    """
    transaction.on_commit(lambda: broker.attempt(lambda: send(task_name, args)))


def send(task_name: str, args: tuple[Any, ...]) -> None:
    # Each thread keeps one connection. `pid` is set only after a success, so the connection is
    # made again after a failure as well as after a fork.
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
    app.send_task(task_name, args, connection=_publishers.connection, ignore_result=True)
    _publishers.pid = os.getpid()
