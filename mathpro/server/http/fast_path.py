"""The fast path's way round Django's handler and middleware, which cost more than a move's rules.

All that they do for a successful move depends on a few of its headers, such as Host and Origin. So
once Django has handled a move that came with these, its response's headers serve for the next ones.
Whatever does not succeed here goes to Django as if nothing had happened.
"""

import logging
import re
from collections.abc import Sequence
from http import HTTPStatus
from typing import Any, NamedTuple
from uuid import UUID

import orjson
from django.db import Error, close_old_connections
from django.http import HttpResponse

from mathpro.core import https, overload
from mathpro.core.errors import Refusal
from mathpro.core.logs import Trace
from mathpro.schools.services import auth, tokens
from mathpro.server.hooks import SentMove, fast_moves
from mathpro.server.http.bridge import Headers, headers_of

ROUTE = "api/v1/games/<uuid:id>/moves/"
MOST_KINDS = 100

_PATH = re.compile(r"/api/v1/games/([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})/moves/")
_KIND = ("HTTP_HOST", "HTTP_ORIGIN", "HTTP_X_FORWARDED_PROTO", "wsgi.url_scheme", "CONTENT_TYPE")
_REQUEST_ID = b"X-Request-ID"

Environ = dict[str, Any]

logger = logging.getLogger(__name__)


class Made(NamedTuple):
    headers: Headers
    body: bytes


class _Usual(NamedTuple):
    sent: SentMove
    headers: Headers
    trace: Trace


class FastPath:
    def __init__(self) -> None:
        self._headers: dict[tuple[str | None, ...], Headers] = {}

    def learn(self, environ: Environ, response: HttpResponse) -> None:
        """Call it with Django's response to a move."""
        if response.status_code == HTTPStatus.CREATED:
            if len(self._headers) >= MOST_KINDS:
                self._headers.clear()
            headers = [each for each in headers_of(response) if each[0] != _REQUEST_ID]
            self._headers[tuple(map(environ.get, _KIND))] = headers

    def make_moves(self, environs: Sequence[Environ]) -> list[Made | None]:
        """On a database thread. It leaves the requests' bodies unread."""
        made: list[Made | None] = [None] * len(environs)
        try:
            usual = {n: each for n, each in enumerate(map(self._read, environs)) if each}
            results = fast_moves.only().make([each.sent for each in usual.values()])
        except Exception as error:
            # The view meets a lost database too and says so, or finds that the move was saved.
            if not isinstance(error, Error | Refusal):
                logger.exception("The fast path failed, so its moves take the plain one.")
            close_old_connections()
            return made
        for (n, (_, headers, trace)), result in zip(usual.items(), results, strict=True):
            if result is not None:
                with trace:
                    trace.log("POST", ROUTE, HTTPStatus.CREATED)
                made[n] = Made([*headers, (_REQUEST_ID, trace.id.encode())], result)
        return made

    def _read(self, environ: Environ) -> _Usual | None:
        headers = self._headers.get(tuple(map(environ.get, _KIND)))
        path, digest = _PATH.fullmatch(environ["PATH_INFO"]), tokens.digest_in(environ)
        # Only the view checks a school that is named, and a pupil has no need to name one.
        if not (headers and path and digest) or tokens.SCHOOL_HEADER in environ:
            return None
        if https.is_exposed(environ) and not auth.token_may_use_http(digest):
            return None
        try:
            data = orjson.loads(environ["wsgi.input"].getvalue())
        except orjson.JSONDecodeError:
            return None
        sent = SentMove(digest, UUID(path[1]), data, overload.waited(environ))
        return _Usual(sent, headers, Trace(environ))
