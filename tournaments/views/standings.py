"""tournaments/{id}/standings/ and class-standings/."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from mathpro.core import csv, json
from mathpro.core.shapes import serializer_for
from tournaments.formats.scoring import plain_number
from tournaments.models import Tournament
from tournaments.serializers.standings import ClassStandingShape, StandingShape
from tournaments.views.filters import BY_CLASS, ClassFilter
from tournaments.views.tournaments import TournamentResource


class StandingViewSet(TournamentResource):
    renderer_classes = [json.Renderer, csv.Renderer]

    @extend_schema(parameters=BY_CLASS, responses=csv.json_or_csv(serializer_for(StandingShape)))
    def pupils(self, request: Request, id: UUID) -> HttpResponseBase:
        """The standings, first place first. As CSV they come whole, not in pages."""
        tournament = self.get_object()
        rows = tournament.standings.select_related("player").order_by("position")
        rows = ClassFilter.narrow(tournament.with_classes(rows), request)
        if request.accepted_renderer.format == "csv":
            return _download(tournament, rows)
        return self.page(rows, lambda page: [StandingShape.of(row) for row in page])

    @extend_schema(responses=csv.json_or_csv(serializer_for(ClassStandingShape)))
    def classes(self, request: Request, id: UUID) -> HttpResponseBase:
        """Classrooms, by the mean points of their entrants who have finished a game."""
        rows = ClassStandingShape.each_of(self.get_object())
        if request.accepted_renderer.format == "csv":
            columns = ["rank", "name", "points", "entrants"]
            lines = [[getattr(row, column) for column in columns] for row in rows]
            return csv.download("class-standings.csv", columns, lines)
        return self.page(rows, list)


def _download(tournament: Tournament, rows: Iterable[Any]) -> HttpResponseBase:
    columns = ["rank", "name", "classroom", "year", "points", "score", "games", "wins", "byes"]
    further = [name for name in tournament.get_format().tiebreaks if name not in columns]
    lines = [
        [
            *(row.rank, row.player.name, row.class_name, row.class_year),
            *(plain_number(row.points), row.score, row.games, row.wins, row.byes),
            *(each["value"] for each in row.tiebreaks if each["name"] in further),
        ]
        for row in rows
    ]
    return csv.download("standings.csv", [*columns, *further], lines)
