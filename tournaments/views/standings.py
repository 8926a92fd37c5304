"""A tournament's rounds and standings, and its public board."""

from typing import Any
from uuid import UUID

from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mathpro.core import csv, json
from mathpro.core.errors import NotFound
from mathpro.core.etags import respond_with_etag
from tournaments.models import MAX_ROUNDS, Tournament
from tournaments.serializers import rounds, standings, tournaments
from tournaments.serializers.boards import show_board
from tournaments.views.filters import BY_CLASS, ClassFilter
from tournaments.views.tournaments import UNCHANGED, TournamentResource


def _json_or_csv(rows: Any) -> dict[Any, Any]:
    return {(200, "application/json"): rows(many=True), (200, "text/csv"): OpenApiTypes.STR}


class RoundViewSet(TournamentResource):
    serializer_class = tournaments.RoundSummarySerializer

    def list(self, request: Request, id: UUID) -> Response:
        """The rounds that have been seated, without their tables."""
        rows = rounds.rounds_with_counts(self.get_object())
        return self.page(rows, lambda page: [rounds.show_summary(row) for row in page])

    @extend_schema(responses={200: tournaments.RoundSerializer, 304: UNCHANGED})
    def retrieve(self, request: Request, id: UUID, number: int) -> Response:
        """A round's tables and whom each is waiting for, once it has been seated."""
        tournament = self.get_object()
        if number > MAX_ROUNDS:
            raise NotFound
        round = get_object_or_404(tournament.played_rounds, number=number)
        return respond_with_etag(request, rounds.show_round(tournament, round))


class StandingViewSet(TournamentResource):
    renderer_classes = [json.Renderer, csv.Renderer]

    @extend_schema(parameters=BY_CLASS, responses=_json_or_csv(tournaments.StandingSerializer))
    def pupils(self, request: Request, id: UUID) -> HttpResponseBase:
        """The standings, first place first. As CSV they come whole, not in pages."""
        tournament = self.get_object()
        rows = tournament.standings.select_related("player__classroom").order_by("position")
        rows = ClassFilter.narrow(rows, request)
        if request.accepted_renderer.format == "csv":
            return standings.download_standings(tournament, rows)
        return self.page(rows, lambda page: [standings.show_standing(row) for row in page])

    @extend_schema(responses=_json_or_csv(tournaments.ClassStandingSerializer))
    def classes(self, request: Request, id: UUID) -> HttpResponseBase:
        """Classrooms, by the mean points of their entrants who have finished a game."""
        rows = standings.show_class_standings(self.get_object())
        if request.accepted_renderer.format == "csv":
            return standings.download_class_standings(rows)
        return self.page(rows, list)


class BoardView(APIView):
    authentication_classes = ()
    permission_classes = ()

    @extend_schema(responses={200: tournaments.BoardSerializer, 304: UNCHANGED}, auth=[])
    def get(self, request: Request, board_key: str) -> Response:
        """The top places under aliases, for a hall's screen. It needs no token."""
        tournament = get_object_or_404(Tournament, board_key=board_key)
        return respond_with_etag(request, show_board(tournament))
