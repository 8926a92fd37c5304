"""What views share that needs nothing from any app."""

from collections.abc import Callable
from typing import Any, TypeVar

from rest_framework.generics import GenericAPIView
from rest_framework.response import Response

F = TypeVar("F", bound=Callable[..., Any])


def refuses(*codes: str) -> Callable[[F], F]:
    """For the schema: the error codes of a handler, besides those that any request can get."""

    def note(handler: F) -> F:
        vars(handler)["refusals"] = (*vars(handler).get("refusals", ()), *codes)
        return handler

    return note


class ListView(GenericAPIView[Any]):
    """A list that is worked out whole and not read from one table, in pages like any other."""

    def page(self, rows: Any) -> Response:
        return self.get_paginated_response(self.paginate_queryset(rows))
