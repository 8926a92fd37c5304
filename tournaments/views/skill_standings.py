"""tournaments/{id}/skill-standings/."""

from typing import Any
from uuid import UUID

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from games.learning.views import NOT_READY, RETRY_AFTER, not_ready
from mathpro.core import csv, json
from mathpro.core.paging import Pages
from mathpro.core.serializers import IdField, Shape
from mathpro.schools.views.players import PlayerNameSerializer
from tournaments.models import TournamentStatus
from tournaments.services.skill_standings import MIN_DECISIONS
from tournaments.skill import standings
from tournaments.views.filters import BY_CLASS, ClassFilter
from tournaments.views.tournaments import TournamentResource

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


class SkillViewSet(TournamentResource):
    pagination_class = SkillPages
    renderer_classes = [json.Renderer, csv.Renderer]

    @extend_schema(
        operation_id="tournaments_skill_standings",
        parameters=[*BY_CLASS, RETRY_AFTER],
        responses={
            (200, "application/json"): SkillStandingSerializer(many=True),
            (200, "text/csv"): OpenApiTypes.STR,
            (202, "application/json"): NOT_READY,
        },
    )
    def skill(self, request: Request, id: UUID) -> HttpResponseBase:
        """Entrants by the least cost for each decision. Filters keep the overall ranks.

        A finished tournament answers 202 until its last games are reviewed, so a 200 is final.
        """
        tournament = self.get_object()
        entrants = ClassFilter.narrow(tournament.entrants.all(), request)
        waiting = standings.count_waiting(id)
        if waiting and tournament.status == TournamentStatus.FINISHED:
            response = not_ready()
            response.content_type = json.Renderer.media_type
            return response
        rows = standings.rank_entrants(id, list(entrants.values_list("player_id", flat=True)))
        if request.accepted_renderer.format == "csv":
            return _download(standings.show_rows(rows))
        response = self.page(rows, standings.show_rows)
        response.data |= {"min_decisions": MIN_DECISIONS, "games_waiting": waiting}
        return response


def _download(rows: list[dict[str, Any]]) -> HttpResponseBase:
    lines = (
        (row["rank"], row["player"]["name"], row["classroom_name"], *map(row.get, _FIGURES))
        for row in rows
    )
    return csv.download("skill-standings.csv", ("rank", "name", "classroom", *_FIGURES), lines)
