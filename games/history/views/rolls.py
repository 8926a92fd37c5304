"""rolls/, fairness/ and games/{id}/record/."""

from uuid import UUID

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games import access
from games.history.serializers.filters import RollFilter, read_search
from games.history.serializers.rolls import FairnessSerializer, PastRollSerializer, RecordSerializer
from games.history.services.cursors import Cursors, turn_page
from games.history.services.fairness import show_fairness
from games.history.services.records import moves_of, show_record
from games.history.services.rolls import download_rolls
from games.models import Roll
from mathpro.core import csv, json
from mathpro.core.paging import page_size
from mathpro.schools.views.tokens import caller_of


class RollsView(GenericAPIView[Roll]):
    queryset = Roll.objects.none()
    filter_backends = []
    pagination_class = Cursors
    renderer_classes = [json.Renderer, csv.Renderer]

    @extend_schema(
        operation_id="rolls_list",
        parameters=[RollFilter],
        responses={
            (200, "application/json"): PastRollSerializer(many=True),
            (200, "text/csv"): OpenApiTypes.STR,
        },
    )
    def get(self, request: Request) -> HttpResponseBase:
        """Rolls, newest first: for staff, all in the games that they see; for a pupil, their own.

        `?format=csv` streams every match, not one page.
        """
        search = read_search(request)
        if isinstance(request.accepted_renderer, csv.Renderer):
            return download_rolls(search)
        return Response(turn_page(search, request, page_size(request)))


class FairnessView(APIView):
    @extend_schema(parameters=[RollFilter], responses=FairnessSerializer)
    def get(self, request: Request) -> Response:
        """Faces seen against faces expected, in the rolls that `rolls/` would list."""
        return Response(show_fairness(read_search(request)))


class RecordView(APIView):
    @extend_schema(responses=RecordSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """All that `mathpro verify` needs. The dice can be proved once the game has ended."""
        seated = access.get_game(caller_of(request), id)
        return Response(show_record(seated, moves_of(seated)))
