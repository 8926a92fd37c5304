"""tournaments/."""

from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from mathpro.core.serializers import refuse_body
from mathpro.schools.api.base import Resource
from tournaments import access
from tournaments.api import shapes
from tournaments.api.shapes import TournamentSerializer
from tournaments.models import Tournament
from tournaments.services import organising
from tournaments.showing import show_round, show_standing


class TournamentViewSet(ListModelMixin, RetrieveModelMixin, Resource[Tournament]):
    model = Tournament
    serializer_class = TournamentSerializer
    filterset_fields = ["status"]

    def visible(self) -> QuerySet[Tournament]:
        return access.visible_tournaments(self.caller).order_by("-created_at", "id")

    def create(self, request: Request) -> Response:
        """Make a draft. By default: 3 rounds, tables of 4, 60 s a turn and a 15 s break."""
        self.caller.require_staff()
        settings = TournamentSerializer.read(request.data)
        tournament = organising.create_tournament(self.caller, **settings)
        return Response(TournamentSerializer(tournament).data, status=201)

    def partial_update(self, request: Request, id: UUID) -> Response:
        access.require_control(self.caller, self.get_object())
        settings = TournamentSerializer.read(request.data, partial=True)
        tournament = organising.update_tournament(self.caller, id, **settings)
        return Response(TournamentSerializer(tournament).data)

    @extend_schema(request=shapes.EntriesSerializer, responses=shapes.EnteredSerializer)
    @action(detail=True, methods=["post"])
    def entrants(self, request: Request, id: UUID) -> Response:
        """Enter players, or whole classrooms. Entering someone again changes nothing."""
        self.get_object()
        self.caller.require_staff()
        entries = shapes.EntriesSerializer.read(request.data)
        return Response(organising.enter_players(self.caller, id, **entries))

    @extend_schema(request=None, responses={202: TournamentSerializer})
    @action(detail=True, methods=["post"])
    def start(self, request: Request, id: UUID) -> Response:
        """Start it. A job seats the first round a moment later."""
        access.require_control(self.caller, self.get_object())
        refuse_body(request.data)
        tournament = organising.start_tournament(self.caller, id)
        return Response(TournamentSerializer(tournament).data, status=202)

    @extend_schema(responses=shapes.RoundSerializer)
    @action(detail=True, url_path="rounds/<int:number>")
    def round(self, request: Request, id: UUID, number: int) -> Response:
        """A round's tables, once it has been seated."""
        return Response(
            show_round(get_object_or_404(self.get_object().played_rounds, number=number))
        )

    @extend_schema(responses=shapes.StandingSerializer(many=True), filters=False)
    @action(detail=True)
    def standings(self, request: Request, id: UUID) -> Response:
        """The standings, first place first."""
        rows = self.get_object().standings.select_related("player").order_by("position")
        return self.page(rows, lambda page: [show_standing(row) for row in page])
