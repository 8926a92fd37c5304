"""formats/."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from mathpro.core.shapes import serializer_for
from mathpro.core.views import ListView
from tournaments.formats.registry import FORMATS
from tournaments.serializers.formats import FormatQuery, FormatShape


class FormatsView(ListView):
    @extend_schema(
        operation_id="formats_list",
        parameters=[FormatQuery],
        responses=serializer_for(FormatShape)(many=True),
    )
    def get(self, request: Request) -> Response:
        """The ways to run a tournament, and how many rounds each would take."""
        query = FormatQuery.read(request)
        return self.page([FormatShape.of(each, **query) for each in FORMATS.values()])
