"""Prepared statements through libpq's blocking calls.

A psycopg cursor gives up the GIL several times a query, and under load it queues to get it back
each time. This gives it up once, which is worth about a fifth of the move rate with two web
processes. docs/performance.md has the measurement.

Behind a pooler the same calls are made, but each statement is sent whole every time.
"""

from collections.abc import Sequence
from functools import cached_property
from types import SimpleNamespace
from typing import Any
from weakref import WeakKeyDictionary

import psycopg
from psycopg.adapt import Transformer
from psycopg.pq import DiagnosticField, ExecStatus, TransactionStatus
from psycopg.pq.abc import PGresult

# Bulk inserts come in too many sizes to keep them all prepared.
MOST_PARAMETERS = 64
_SUCCEEDED = (ExecStatus.TUPLES_OK, ExecStatus.COMMAND_OK)


class PreparedCursor:
    """Enough of a DB-API cursor for Django to wrap, log and count."""

    must_begin = False
    """psycopg opens a transaction only at its own first statement, so one that starts here must."""

    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        self._pgconn = connection.pgconn
        self._loaders = Transformer(connection.adapters)
        self._names: dict[str, bytes] = {}

    def execute(self, sql: str, params: Sequence[Any]) -> None:
        self._sql = sql
        if self.must_begin:
            _checked(self._pgconn.exec_(b"BEGIN"))
        values: list[Any] = [None if value is None else str(value).encode() for value in params]
        if len(values) > MOST_PARAMETERS or self._is_pooled:
            result = self._pgconn.exec_params(_numbered(sql, len(values)), values)
        else:
            name = self._names.get(sql) or self._prepare(sql, len(values))
            result = self._pgconn.exec_prepared(name, values)
        self._result = _checked(result)

    @cached_property
    def _is_pooled(self) -> bool:
        """Whether the next transaction may be run by another of PostgreSQL's processes.

        That one would lack our statements, or have another client's under the same names.
        PostgreSQL greets a client with its process id, and a pooler has to make one up.
        """
        running = _checked(self._pgconn.exec_(b"SELECT pg_backend_pid()")).get_value(0, 0)
        return running != str(self._pgconn.backend_pid).encode()

    @property
    def _query(self) -> SimpleNamespace:
        """Where Django's query log looks for the last statement."""
        return SimpleNamespace(query=self._sql.encode())

    def fetchall(self) -> list[tuple[Any, ...]]:
        self._loaders.set_pgresult(self._result, set_loaders=True)
        return self._loaders.load_rows(0, self._result.ntuples, tuple)

    def _prepare(self, sql: str, count: int) -> bytes:
        name = f"mathpro_{len(self._names)}".encode()
        _checked(self._pgconn.prepare(name, _numbered(sql, count)))
        self._names[sql] = name
        return name


_cursors: WeakKeyDictionary[psycopg.Connection[Any], PreparedCursor] = WeakKeyDictionary()


def cursor_for(connection: psycopg.Connection[Any]) -> PreparedCursor:
    """A connection's one cursor, since its statements last as long as it does."""
    if connection not in _cursors:
        _cursors[connection] = PreparedCursor(connection)
    cursor = _cursors[connection]
    is_idle = connection.pgconn.transaction_status == TransactionStatus.IDLE
    cursor.must_begin = is_idle and not connection.autocommit
    return cursor


def _numbered(sql: str, count: int) -> bytes:
    return (sql % tuple(f"${number + 1}" for number in range(count))).encode()


def _checked(result: PGresult) -> PGresult:
    if result.status in _SUCCEEDED:
        return result
    state = result.error_field(DiagnosticField.SQLSTATE)
    # An error with no state is libpq's own: the connection was lost.
    kind = psycopg.errors.lookup(state.decode()) if state else psycopg.OperationalError
    raise kind(result.get_error_message())
