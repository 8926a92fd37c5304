"""The base of a view that needs nothing from any app."""

from typing import Any

from rest_framework.generics import GenericAPIView
from rest_framework.response import Response


class ListView(GenericAPIView[Any]):
    """A list that is worked out whole and not read from one table, in pages like any other."""

    filter_backends = ()

    def page(self, rows: Any) -> Response:
        return self.get_paginated_response(self.paginate_queryset(rows))
