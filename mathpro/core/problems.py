"""Every error as an RFC 9457 problem document."""

import logging
import sys
from http import HTTPStatus
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from rest_framework import exceptions

from mathpro.core import full_disk, json
from mathpro.core.errors import Busy, NotFound, NotSignedIn, Refusal, TooLarge

CONTENT_TYPE = "application/problem+json"

logger = logging.getLogger(__name__)


class _Fault(Refusal):
    status = 500
    code = "server_error"


def problem_response(refusal: Refusal) -> HttpResponse:
    document = {
        "status": refusal.status,
        "title": HTTPStatus(refusal.status).phrase,
        "detail": refusal.detail,
        "code": refusal.code,
        "params": refusal.params,
        **refusal.extra,
    }
    response = HttpResponse(
        json.dumps(document),
        status=refusal.status,
        content_type=CONTENT_TYPE,
        headers=refusal.headers,
    )
    if refusal.status == HTTPStatus.UNAUTHORIZED:
        response["WWW-Authenticate"] = "Bearer"
    return response


def as_refusal(error: BaseException | None) -> Refusal | None:
    """What to tell the caller about an exception, or None if it is a fault of ours."""
    match error:
        case Refusal():
            return error
        case Http404() | exceptions.NotFound():
            return NotFound()
        case exceptions.NotAuthenticated():
            return NotSignedIn("Sign in first, and send the token as: Authorization: Bearer TOKEN")
        case exceptions.APIException():
            refusal = Refusal(str(error.detail), code=error.default_code)
            refusal.status = error.status_code
            return refusal
        case RequestDataTooBig():
            return TooLarge("The form's fields are too large.")
        case OperationalError() | InterfaceError():
            logger.warning("The database is unavailable: %s", error)
            full_disk.note_if_full(error)
            return Busy()
    return None


def handle_exception(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    refusal = as_refusal(error)
    return problem_response(refusal) if refusal else None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem_response(Refusal("The request is malformed.", code="bad_request"))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem_response(
        NotFound("There is no such route. Routes end in a slash, and /api/docs/ lists them.")
    )


def server_error(request: HttpRequest) -> HttpResponse:
    fault = _Fault("Something went wrong on the server. Its log has the cause.")
    return problem_response(as_refusal(sys.exception()) or fault)
