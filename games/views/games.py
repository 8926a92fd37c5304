"""games/."""

from typing import Any
from uuid import UUID

import django_filters
from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games import access
from games.models import Coach, Game, GameStatus
from games.models.seated_game import seat_games
from games.rules.clocks import MAX_TURN_SECONDS, MIN_TURN_SECONDS
from games.rules.settings import MAX_SEATS
from games.serializers.games import GameSerializer
from games.serializers.rules import RulesField
from games.services.games import start_practice_game
from games.showing import show_game
from mathpro.core.etags import respond_with_etag
from mathpro.core.serializers import IdField, Strict
from mathpro.schools.views.base import Resource
from mathpro.schools.views.throttles import NEW_GAMES


def turn_seconds_field() -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=MIN_TURN_SECONDS,
        max_value=MAX_TURN_SECONDS,
        required=False,
        allow_null=True,
        help_text="Null for no clock.",
    )


class NewGameSerializer(Strict[Any]):
    rules = RulesField()
    players = serializers.ListField(
        child=IdField(), min_length=1, max_length=MAX_SEATS, help_text="In seat order."
    )
    turn_seconds = turn_seconds_field()
    coach = serializers.ChoiceField(Coach.choices, default=Coach.ODDS)


class GameFilter(django_filters.FilterSet):  # type: ignore[misc]
    player = django_filters.UUIDFilter("seats__player_id")
    tournament = django_filters.UUIDFilter("tournament_id")
    status = django_filters.ChoiceFilter(choices=GameStatus.choices)


class GameViewSet(Resource[Game]):
    model = Game
    serializer_class = GameSerializer
    filterset_class = GameFilter

    def visible(self) -> QuerySet[Game]:
        return access.visible_games(self.caller).order_by("-created_at", "id")

    def list(self, request: Request) -> Response:
        """The caller's games, newest first."""
        rows = self.filter_queryset(self.get_queryset())
        return self.page(rows, lambda games: [show_game(each) for each in seat_games(games)])

    @extend_schema(request=NewGameSerializer, responses={201: GameSerializer})
    def create(self, request: Request) -> Response:
        """Start a practice game."""
        NEW_GAMES.spend(self.caller)
        seated = start_practice_game(self.caller, **NewGameSerializer.read(request.data))
        return Response(show_game(seated), status=201)

    @extend_schema(
        responses={200: GameSerializer, 304: OpenApiResponse(description="If-None-Match holds.")}
    )
    def retrieve(self, request: Request, id: UUID) -> Response:
        """The game as it stands. Its weak ETag covers all but `server_time`."""
        return respond_with_etag(request, show_game(access.get_game(self.caller, id)))
