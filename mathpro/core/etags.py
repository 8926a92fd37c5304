"""Answers that a polling client need not download twice."""

import hashlib
from typing import Any

import orjson
from rest_framework.request import Request
from rest_framework.response import Response


def respond_with_etag(request: Request, body: dict[str, Any]) -> Response:
    """The body with a weak ETag over all but `server_time`, or a 304 if the client has it."""
    steady = orjson.dumps(body | {"server_time": None}, option=orjson.OPT_SORT_KEYS)
    tag = f'"{hashlib.blake2b(steady, digest_size=12).hexdigest()}"'
    headers = {"ETag": f"W/{tag}"}
    held = request.META.get("HTTP_IF_NONE_MATCH", "")
    if tag in held or held == "*":
        return Response(status=304, headers=headers)
    return Response(body, headers=headers)
