"""tournaments/{id}/skill-standings/."""

from typing import Any
from uuid import UUID

import django_filters
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request

from games.coaching.views import NOT_READY, RETRY_AFTER, not_ready
from mathpro.core import csv, json
from mathpro.core.paging import Pages
from mathpro.core.serializers import IdField, Shape
from mathpro.schools.api.authentication import caller_of
from mathpro.schools.api.players import PlayerNameSerializer
from tournaments import access
from tournaments.models import Entrant, TournamentStatus
from tournaments.skill import standings
from tournaments.skill.ranking import MIN_DECISIONS

_FIGURES = ("cost_per_decision", "decisions", "cost", "penalty", "luck", "games")


class SkillStandingSerializer(Shape):
    rank = serializers.IntegerField(allow_null=True, help_text="Null with too few decisions.")
    player = PlayerNameSerializer()
    classroom = IdField(allow_null=True)
    classroom_name = serializers.CharField()
    cost_per_decision = serializers.FloatField(
        allow_null=True, help_text="(cost + penalty) / decisions, in points."
    )
    decisions = serializers.IntegerField()
    cost = serializers.FloatField(help_text="The sum of the reviews' costs.")
    penalty = serializers.FloatField(help_text="Added for timeouts.")
    luck = serializers.FloatField()
    games = serializers.IntegerField()


class SkillPages(Pages):
    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        page = super().get_paginated_response_schema(schema)
        for name, description in (
            ("min_decisions", "The fewest decisions that earn a rank."),
            ("games_waiting", "Finished games that are not reviewed, and so not counted, yet."),
        ):
            page["required"].append(name)
            page["properties"][name] = {"type": "integer", "description": description}
        return page


class EntrantFilter(django_filters.FilterSet):  # type: ignore[misc]
    classroom = django_filters.UUIDFilter("player__classroom_id")
    year = django_filters.CharFilter("player__classroom__year")


class SkillStandingsView(GenericAPIView[Entrant]):
    queryset = Entrant.objects.none()
    filterset_class = EntrantFilter
    pagination_class = SkillPages
    renderer_classes = [json.Renderer, csv.Renderer]

    @extend_schema(
        operation_id="tournaments_skill_standings",
        parameters=[RETRY_AFTER],
        responses={
            (200, "application/json"): SkillStandingSerializer(many=True),
            (200, "text/csv"): OpenApiResponse(OpenApiTypes.STR),
            (202, "application/json"): NOT_READY,
        },
    )
    def get(self, request: Request, id: UUID) -> HttpResponseBase:
        """Entrants by the least cost for each decision. Filters keep the overall ranks.

        A finished tournament answers 202 until its last games are reviewed, so a 200 is final.
        """
        tournament = get_object_or_404(access.visible_tournaments(caller_of(request)), id=id)
        entrants = self.filter_queryset(tournament.entrants.all())
        waiting = standings.count_waiting(id)
        if waiting and tournament.status == TournamentStatus.FINISHED:
            response = not_ready()
            response.content_type = json.Renderer.media_type
            return response
        rows = standings.rank_entrants(id, list(entrants.values_list("player_id", flat=True)))
        if request.accepted_renderer.format == "csv":
            return _download(standings.show_rows(rows))
        response = self.get_paginated_response(
            standings.show_rows(self.paginate_queryset(rows) or [])
        )
        response.data |= {"min_decisions": MIN_DECISIONS, "games_waiting": waiting}
        return response


def _download(rows: list[dict[str, Any]]) -> HttpResponseBase:
    lines = (
        (row["rank"], row["player"]["name"], row["classroom_name"], *map(row.get, _FIGURES))
        for row in rows
    )
    return csv.download("skill-standings.csv", ("rank", "name", "classroom", *_FIGURES), lines)
