"""After too many wrong passwords, the sign-in page says how long to wait."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from mathpro.core.errors import TooManyRequests

View = Callable[..., HttpResponse]


def explain_delays(login: View) -> View:
    @wraps(login)
    def view(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return login(request, *args, **kwargs)
        except TooManyRequests as delay:
            context = admin.site.each_context(request) | {"title": "Wait", "detail": delay.detail}
            response = render(request, "schools/delayed.html", context, status=delay.status)
            response["Retry-After"] = delay.headers["Retry-After"]
            return response

    return view
