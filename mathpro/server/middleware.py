"""What happens to a request before its view."""

import ipaddress
import socket
from functools import lru_cache

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase
from django.http.request import split_domain_port
from django.template.response import SimpleTemplateResponse
from django.urls import resolve

from mathpro.core.errors import Refusal
from mathpro.core.logs import Handler
from mathpro.core.problems import problem_response

API_PREFIX = "/api/v1/"
REFUSAL = "mathpro.refusal"
"""Where the server leaves its refusal of a body, to be logged and sent like any other answer."""


def check_host(get_response: Handler) -> Handler:
    """With no MATHPRO_ALLOWED_HOSTS, answer to any address and to this machine's names.

    A laptop's address changes with the wifi, so it cannot be listed. Other names stay refused,
    because a web page can point a name of its own at the laptop.
    """

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if _is_monitor(request):
            return _call_view(request)
        try:
            host = request.get_host()
            allowed = not settings.ALLOW_ONLY_LOCAL_NAMES or _is_local(host)
        except DisallowedHost:
            allowed = False
        if allowed:
            return get_response(request)
        detail = "This server does not answer to that name. Add it to MATHPRO_ALLOWED_HOSTS."
        return problem_response(Refusal(detail, code="unknown_host"))

    return middleware


def _is_monitor(request: HttpRequest) -> bool:
    """A monitor comes to each machine by address and over plain HTTP, whatever the public name."""
    path = request.path_info
    return path == "/healthz" or (path == "/metrics" and "HTTP_AUTHORIZATION" in request.META)


def _call_view(request: HttpRequest) -> HttpResponseBase:
    match = request.resolver_match = resolve(request.path_info)
    response: HttpResponseBase = match.func(request, *match.args, **match.kwargs)
    return response


@lru_cache(maxsize=64)
def _is_local(host: str) -> bool:
    name = split_domain_port(host)[0]
    try:
        ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        own = socket.gethostname().lower()
        return name in ("localhost", own, f"{own.partition('.')[0]}.local")
    return True


def answer_api(get_response: Handler) -> Handler:
    """Call API views directly: they use no session, cookie or static file."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if refusal := request.META.get(REFUSAL):
            return problem_response(refusal)
        if not request.path_info.startswith(API_PREFIX):
            return get_response(request)
        response = _call_view(request)
        if isinstance(response, SimpleTemplateResponse):
            response.render()
        # Children's names must not linger on a shared computer or in a school's proxy.
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware
