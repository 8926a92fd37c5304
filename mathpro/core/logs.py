"""Log lines that carry a request's id, and nothing about a child."""

import logging
import re
import secrets
import time
from collections.abc import Callable
from contextvars import ContextVar
from http import HTTPStatus

from django.http import HttpRequest, HttpResponseBase

SLOW_SECONDS = 2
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


def only_faults(record: logging.LogRecord) -> bool:
    """Keep only crashes in Django's request log. `log_requests` already has a line for a 503."""
    return record.exc_info is not None


def log_requests(get_response: Handler) -> Handler:
    """Give each request an id, and log its route: its path or query could hold a key or a name."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        given = request.META.get("HTTP_X_REQUEST_ID", "")
        request_id = given if _GIVEN_ID.fullmatch(given) else secrets.token_hex(8)
        before = _request_id.set(request_id)
        began = time.perf_counter()
        try:
            response = get_response(request)
            seconds, status = time.perf_counter() - began, response.status_code
            # A flood of 429s must not flood the log too.
            is_refused = status >= HTTPStatus.BAD_REQUEST and status != HTTPStatus.TOO_MANY_REQUESTS
            logger.log(
                logging.INFO if is_refused or seconds > SLOW_SECONDS else logging.DEBUG,
                "%s %s %d %.0f ms",
                request.method,
                f"/{request.resolver_match.route}" if request.resolver_match else "(no route)",
                status,
                1000 * seconds,
            )
        finally:
            _request_id.reset(before)
        response["X-Request-ID"] = request_id
        return response

    return middleware
