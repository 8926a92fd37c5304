"""Django's PostgreSQL backend, made to notice a pooler, and one with no connection to spare.

PgBouncer lets a client in whether or not it has one, and then holds the first query for minutes.
In session mode the wait is hopeless, since every other thread keeps its connection for good.
"""

import logging
import selectors
import time
from datetime import UTC, datetime
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg.abc import Buffer
from psycopg.adapt import Loader

WAIT_SECONDS = 3
REST_SECONDS = 2
NO_CONNECTION = (
    f"A new connection got no response in {WAIT_SECONDS} s. If DATABASE_URL is PgBouncer's, its "
    "pool is too small: see Behind PgBouncer, in docs/deployment.md."
)

logger = logging.getLogger(__name__)


class _TimeLoader(Loader):
    """Django's own parses each time in Python, which is slow for a page of rows."""

    # Django would put its own back if this differed from the connection's.
    timezone = UTC

    def load(self, data: Buffer) -> datetime:
        return datetime.fromisoformat(str(data, "ascii"))


class DatabaseWrapper(base.DatabaseWrapper):
    _resting_until = 0.0
    """For the whole process. Otherwise each request in a queue would wait its turn to fail."""

    preparing_cursor: psycopg.Cursor[Any]
    """For `sql.run`. It is kept, because a new cursor looks up its adapters all over again."""

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if time.monotonic() < DatabaseWrapper._resting_until:
            raise psycopg.OperationalError(NO_CONNECTION)
        connection = super().get_new_connection(conn_params)
        if served_by := _process_id(connection):
            # PostgreSQL greets a client with its process id, and a pooler has to make one up.
            # There the next transaction may go to a process that lacks our prepared statements.
            is_direct = served_by == connection.info.backend_pid
            connection.prepare_threshold = 1 if is_direct else None
            if is_direct:
                # Compiling takes 50 ms or more each time, and stale statistics ask for it on moves.
                connection.pgconn.exec_(b"SET jit = off")
            connection.adapters.register_loader("timestamptz", _TimeLoader)
            self.preparing_cursor = psycopg.Cursor(connection)
            return connection
        connection.close()
        DatabaseWrapper._resting_until = time.monotonic() + REST_SECONDS
        logger.error(NO_CONNECTION)
        raise psycopg.OperationalError(NO_CONNECTION)


def _process_id(connection: psycopg.Connection[Any]) -> int | None:
    """Through libpq, because psycopg cannot put a time limit on a query that never starts."""
    pgconn, give_up = connection.pgconn, time.monotonic() + WAIT_SECONDS
    pgconn.send_query(b"SELECT pg_backend_pid()")
    with selectors.DefaultSelector() as selector:
        selector.register(pgconn.socket, selectors.EVENT_READ)
        while pgconn.is_busy():
            if not selector.select(give_up - time.monotonic()):
                return None
            pgconn.consume_input()
    results = list(iter(pgconn.get_result, None))
    return int(results[0].get_value(0, 0) or 0) if results and results[0].ntuples else None
