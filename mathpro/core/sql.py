"""Hand-written SQL for the hottest paths, such as checking a token and making a move.

Building a query through the ORM costs more than running it. These helpers pass values as the ORM
stores them, on either database, and let PostgreSQL prepare the statement.
"""

from collections.abc import Collection, Generator, Iterable, Iterator, Mapping, Sequence, Sized
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime
from functools import cache, cached_property
from typing import Any, TypeVar
from uuid import UUID

import orjson
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model, QuerySet, TextField
from django.db.models.base import ModelState
from django.db.models.expressions import RawSQL
from django.db.models.functions import Cast
from django.db.models.utils import create_namedtuple_class

M = TypeVar("M", bound=Model)

ROWS_PER_STATEMENT = 500


@cache
def is_postgresql() -> bool:
    return connections[DEFAULT_DB_ALIAS].vendor == "postgresql"


def run(sql: str, params: Sequence[Any]) -> list[tuple[Any, ...]]:
    """Run one statement and give its rows. A dict or list goes as JSON."""
    database = connections[DEFAULT_DB_ALIAS]
    cursor = _execute(database, sql, _as_stored(database, params))
    has_no_rows = database.vendor == "postgresql" and cursor.rownumber is None
    return [] if has_no_rows else list(cursor.fetchall())


def run_once(statement: str) -> None:
    """For one that changes the schema: it is not prepared, and a % in it is only a %."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(statement)


def _as_stored(database: BaseDatabaseWrapper, params: Sequence[Any]) -> list[Any]:
    values = [
        orjson.dumps(v, option=orjson.OPT_UTC_Z).decode() if type(v) in (dict, list) else v
        for v in params
    ]
    if database.vendor != "postgresql":
        return [_for_sqlite(value) for value in values]
    # As text, or psycopg would prepare a statement again for each size of number and each null.
    return [None if value is None else str(value) for value in values]


def _execute(database: BaseDatabaseWrapper, sql: str, values: list[Any]) -> Any:
    # Django's own cursor writes the values into the statement, and so can prepare nothing. But only
    # that one can tell its log of queries what was run.
    if database.vendor == "postgresql" and not database.queries_logged:
        database.ensure_connection()
        cursor: Any = database.make_cursor(database.preparing_cursor)  # type: ignore[attr-defined]
    else:
        cursor = database.cursor()
    cursor.execute(sql, values)
    return cursor


@contextmanager
def streamed(rows: QuerySet[Any, Any], at_once: int) -> Iterator[Iterator[Sequence[Any]]]:
    """The rows of a `values_list`, with only `at_once` of them in memory.

    PostgreSQL's cursor is kept inside a transaction, since a pooler would lose it between two.
    SQLite's is not, because there every transaction takes the write lock.
    """
    needs_transaction = connections[rows.db].vendor == "postgresql"
    with transaction.atomic(rows.db) if needs_transaction else nullcontext():
        compiler = rows.query.get_compiler(rows.db)
        chunks = compiler.execute_sql(chunked_fetch=True, chunk_size=at_once)
        try:
            yield compiler.results_iter(chunks)
        finally:
            # This closes the cursor. Django opens none for a query that can have no rows.
            if isinstance(chunks, Generator):
                chunks.close()


@cache
def columns_of(model: type[Model]) -> list[str]:
    """The columns that a new row needs: all but an id that the database assigns."""
    meta = model._meta
    return [field.attname for field in meta.concrete_fields if field is not meta.auto_field]


def quickly(model: type[M], **columns: Any) -> M:
    """A model instance without `__init__`, which takes longer than reading its row."""
    row = model.__new__(model)
    vars(row).update(columns, _state=ModelState())
    return row


def as_read(model: type[M], columns: Iterable[str], values: Iterable[Any], db: str | None) -> M:
    """Like `quickly`, for a row that has come from the database."""
    row = quickly(model)
    vars(row).update(zip(columns, values, strict=True))
    row._state.adding, row._state.db = False, db
    return row


def quoted(columns: Iterable[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)


def slots(columns: Sized) -> str:
    return ", ".join(["%s"] * len(columns))


class Insert:
    """Like `bulk_create`, several times faster. A column that a row leaves out gets its default.

    Most of the work is in making it, which needs no lock. Only `run` writes.
    """

    def __init__(
        self, model: type[Model], rows: Sequence[Mapping[str, Any]], *, on_conflict: str = ""
    ) -> None:
        columns = columns_of(model)
        meta: Any = model._meta
        into = f"INSERT INTO {meta.db_table} ({quoted(columns)})"
        conflict = on_conflict and f"ON CONFLICT {on_conflict}"
        database = connections[DEFAULT_DB_ALIAS]
        self._statements = []
        for start in range(0, len(rows), ROWS_PER_STATEMENT):
            batch = rows[start : start + ROWS_PER_STATEMENT]
            values = [
                row[column] if column in row else meta.get_field(column).get_default()
                for row in batch
                for column in columns
            ]
            tuples = ", ".join([f"({slots(columns)})"] * len(batch))
            self._statements.append(
                (f"{into} VALUES {tuples} {conflict}", _as_stored(database, values))
            )

    def run(self) -> None:
        for statement in self._statements:
            _execute(connections[DEFAULT_DB_ALIAS], *statement)


def ids(values: Iterable[UUID]) -> RawSQL:
    """For `__in` with hundreds of ids: one parameter, where the ORM would prepare one for each."""
    return _listed([value.hex for value in values], "uuid")


def texts(values: Iterable[str]) -> RawSQL:
    """Like `ids`, for text that holds no control characters."""
    return _listed(list(values), "text")


def _listed(values: list[Any], kind: str) -> RawSQL:
    listed = orjson.dumps(values).decode()
    if is_postgresql():
        # An array, since the planner knows its length and would guess at a JSON list's.
        return RawSQL(f"SELECT unnest(%s::{kind}[])", [f"{{{listed[1:-1]}}}"])
    return RawSQL("SELECT value FROM json_each(%s)", [listed])


class Compiled:
    """A `values_list` that is turned into SQL only once, since that can take longer than its run.

    Only the values that are wanted in one column can differ. That is of SQL's type `kind`.
    """

    def __init__(self, rows: QuerySet[Any, Any], column: str, kind: str) -> None:
        self._rows, self._column, self._kind = rows, column, kind

    @cached_property
    def _compiled(self) -> tuple[Any, str, Sequence[Any]]:
        wanted = RawSQL(_listed([], self._kind).sql, [self])
        query = self._rows.filter(**{f"{self._column}__in": wanted}).query
        compiler = query.get_compiler(DEFAULT_DB_ALIAS)
        return compiler, *compiler.as_sql()

    def rows_for(self, values: Collection[UUID] | Collection[int]) -> list[Any]:
        """A named tuple for each row."""
        if not values:
            return []
        compiler, select, params = self._compiled
        [listed] = _listed([getattr(each, "hex", each) for each in values], self._kind).params
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(select, [listed if each is self else each for each in params])
            row = create_namedtuple_class(*compiler.query.selected)
            return [*map(row._make, compiler.results_iter([cursor.fetchall()]))]


def run_for_each(select: str, column: str, kind: str, values: Collection[str]) -> list[Any]:
    """The rows of a `SELECT … FROM …` that have these values in a unique column."""
    if is_postgresql():
        # One look at the index for each. A join planned for a small table would go on scanning it.
        select = f"""
            SELECT found.* FROM json_array_elements_text(%s) AS wanted,
                LATERAL ({select} WHERE {column} = CAST(wanted AS {kind}) LIMIT 1) AS found
        """
    else:
        select = f"{select} WHERE {column} IN (SELECT value FROM json_each(%s))"
    return run(select, [list(values)]) if values else []


def undecoded(column: str) -> Cast:
    """A column as text. Decoding many rows' ids, times or JSON takes longer than finding them."""
    return Cast(column, TextField())


def _for_sqlite(value: Any) -> Any:
    if isinstance(value, UUID):
        return value.hex
    if isinstance(value, datetime):
        return str(value.astimezone(UTC).replace(tzinfo=None))
    return value


def as_id(value: Any) -> Any:
    """Read a UUID column, which SQLite gives as text."""
    return UUID(value) if isinstance(value, str) else value


def as_time(value: Any) -> Any:
    """Read a time column, which SQLite gives without its zone."""
    return value and value.replace(tzinfo=UTC)


def as_json(value: Any) -> Any:
    """Read a JSON column, which both databases give as text."""
    return orjson.loads(value) if isinstance(value, str) else value
