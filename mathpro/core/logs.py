"""Log lines that carry a request's id, and nothing about a child."""

import logging
import os
import random
import re
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from contextvars import ContextVar
from http import HTTPStatus
from queue import Full, Queue
from typing import Any, Self

from django.http import HttpRequest, HttpResponseBase

SLOW_SECONDS = 2
MOST_WAITING = 1000
FLUSH_SECONDS = 1
_GIVEN_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)
# PostgreSQL quotes the offending row or statement on these lines of an error.
_ROW_DETAIL = re.compile(r"^(DETAIL|CONTEXT|LINE \d+):.*$", re.MULTILINE)

logger = logging.getLogger("mathpro.requests")
_request_id = ContextVar("request_id", default="-")

Handler = Callable[[HttpRequest], HttpResponseBase]


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record.request_id = _request_id.get()
        return _ROW_DETAIL.sub(r"\1: (left out)", super().format(record))


class QueuedStderr(logging.Handler):
    """Writes to standard error on a thread of its own, and drops lines if too many wait.

    A terminal that nobody reads blocks whoever writes to it, and that must never be a move.
    """

    def __init__(self) -> None:
        super().__init__()
        self._pid = 0
        self._dropped = 0
        self._lines: Queue[str] = Queue(MOST_WAITING)

    def emit(self, record: logging.LogRecord) -> None:
        """Runs under the handler's lock, on the caller's thread, which knows the request's id."""
        if self._pid != os.getpid():
            # A forked worker has the parent's queue, but not its thread.
            self._pid, self._lines = os.getpid(), Queue(MOST_WAITING)
            threading.Thread(target=_write, args=[self._lines], name="logs", daemon=True).start()
        gap = f"({self._dropped:,} lines were dropped, as nothing was reading them.)\n"
        try:
            self._lines.put_nowait(f"{gap if self._dropped else ''}{self.format(record)}\n")
            self._dropped = 0
        except Full:
            self._dropped += 1
        except Exception:
            self.handleError(record)

    def flush(self) -> None:
        """At exit: give the last lines a moment to be written."""
        give_up = time.monotonic() + FLUSH_SECONDS
        while self._lines.unfinished_tasks and time.monotonic() < give_up:
            time.sleep(0.01)


def _write(lines: Queue[str]) -> None:
    while True:
        data = lines.get().encode(errors="backslashreplace")
        # Not through sys.stderr: blocked there, this thread would hold a lock that exiting needs.
        with suppress(OSError):
            while data:
                data = data[os.write(2, data) :]
        lines.task_done()


def only_faults(record: logging.LogRecord) -> bool:
    """Keep only crashes in Django's request log. `log_requests` already has a line for a 503."""
    return record.exc_info is not None


class Trace:
    """One request's id, which each line carries until the block ends."""

    def __init__(self, environ: Mapping[str, Any]) -> None:
        given = environ.get("HTTP_X_REQUEST_ID", "")
        self.id: str = given if _GIVEN_ID.fullmatch(given) else random.randbytes(8).hex()
        self._began = time.perf_counter()

    def __enter__(self) -> Self:
        self._before = _request_id.set(self.id)
        return self

    def __exit__(self, *error: object) -> None:
        _request_id.reset(self._before)

    def log(self, method: str | None, route: str | None, status: int) -> None:
        """By its route, since its path or query could hold a key or a name."""
        seconds = time.perf_counter() - self._began
        # A flood of 429s must not flood the log too.
        is_refused = status >= HTTPStatus.BAD_REQUEST and status != HTTPStatus.TOO_MANY_REQUESTS
        logger.log(
            logging.INFO if is_refused or seconds > SLOW_SECONDS else logging.DEBUG,
            "%s %s %d %.0f ms",
            method,
            "(no route)" if route is None else f"/{route}",
            status,
            1000 * seconds,
        )


def log_requests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        with Trace(request.META) as trace:
            response, match = get_response(request), request.resolver_match
            trace.log(request.method, match.route if match else None, response.status_code)
        response["X-Request-ID"] = trace.id
        return response

    return middleware
