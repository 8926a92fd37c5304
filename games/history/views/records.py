"""games/{id}/record/."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games import access
from games.history.serializers.records import RecordShape
from mathpro.core.shapes import serializer_for
from mathpro.schools.views.tokens import caller_of


class RecordView(APIView):
    @extend_schema(responses=serializer_for(RecordShape))
    def get(self, request: Request, id: UUID) -> Response:
        """All that `mathpro verify` needs. The dice can be proved once the game has ended."""
        seated = access.get_game(caller_of(request), id)
        return Response(RecordShape.of(seated, seated.moves()))
