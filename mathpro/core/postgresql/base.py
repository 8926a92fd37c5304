"""PostgreSQL, without waiting for ever on a server that has gone silent.

A frozen server closes no socket, and a time limit on statements would also end a long export or
migration. So a slow statement asks by a new connection whether the server is there at all.
"""

import threading
import time
from collections.abc import Callable, Generator
from functools import partial
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg.errors import ConnectionTimeout

QUIET_SECONDS = 2

_is_silent = False
_asking = threading.Lock()


def _reach(connect: Callable[[], Any]) -> Any:
    """While the server is silent, one thread waits for it and the others are refused at once."""
    global _is_silent
    was_silent = _is_silent
    if was_silent and not _asking.acquire(blocking=False):
        raise ConnectionTimeout("the server is not answering")
    timed_out = False
    try:
        return connect()
    except ConnectionTimeout:
        timed_out = True
        raise
    finally:
        _is_silent = timed_out
        if was_silent:
            _asking.release()


class _WatchedConnection(psycopg.Connection[Any]):
    connect_again: Callable[[], Any]

    def wait(self, gen: Any, *args: Any, **kwargs: Any) -> Any:
        return super().wait(self._watch(gen), *args, **kwargs)

    def _watch(self, gen: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        """psycopg sends in what the socket is ready for, or nothing, ten times a second."""
        heard_at = time.monotonic()
        try:
            wanted = next(gen)
            while True:
                ready = yield wanted
                if not ready and time.monotonic() - heard_at > QUIET_SECONDS:
                    self._close_if_silent()
                    heard_at = time.monotonic()
                wanted = gen.send(ready)
        except StopIteration as end:
            return end.value

    def _close_if_silent(self) -> None:
        try:
            _reach(self.connect_again).close()
        except ConnectionTimeout:
            self.close()
            raise
        except psycopg.OperationalError:
            pass  # A refusal, such as for too many connections, is an answer.


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = _reach(partial(super().get_new_connection, conn_params))
        # Django has no setting for the connection's class.
        connection.__class__ = _WatchedConnection
        connection.connect_again = partial(psycopg.connect, **conn_params)
        return connection
