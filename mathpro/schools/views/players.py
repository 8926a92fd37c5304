"""players/, with each one's card, export and erasure."""

from collections.abc import Sequence

import django_filters
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from mathpro.core.serializers import refuse_body
from mathpro.core.shapes import serializer_for
from mathpro.schools import access
from mathpro.schools.models import Player
from mathpro.schools.serializers.cards import CardShape
from mathpro.schools.serializers.export import ExportSerializer
from mathpro.schools.serializers.players import (
    PlayerNameShape,
    PlayerSerializer,
)
from mathpro.schools.services import players
from mathpro.schools.services.erasure import erase_player
from mathpro.schools.services.export import export_player
from mathpro.schools.services.search import holds, words_of
from mathpro.schools.views.base import Resource


def _seen_player(*, many: bool) -> PolymorphicProxySerializer:
    return PolymorphicProxySerializer(
        component_name="SeenPlayer",
        serializers=[PlayerSerializer, serializer_for(PlayerNameShape)],
        resource_type_field_name=None,
        many=many,
    )


class PlayerFilter(django_filters.FilterSet):  # type: ignore[misc]
    classroom = django_filters.UUIDFilter("classroom_id")
    search = django_filters.CharFilter(method="by_words", max_length=100)

    def by_words(self, queryset: QuerySet[Player], name: str, text: str) -> QuerySet[Player]:
        for word in words_of(text):
            matches = holds(word, "first_name", "last_name")
            if not self.request.user.is_player:
                matches |= Q(student_id=word) | Q(alias__icontains=word)
            queryset = queryset.filter(matches)
        return queryset


class PlayerViewSet(Resource[Player]):
    model = Player
    serializer_class = PlayerSerializer
    filterset_class = PlayerFilter

    def visible(self) -> QuerySet[Player]:
        return access.visible_players(self.caller).order_by("first_name", "last_name", "id")

    def _as_seen(self, rows: Sequence[Player]) -> Sequence[object]:
        if self.caller.is_player:
            return [PlayerNameShape.of(player) for player in rows]
        return list(PlayerSerializer(rows, many=True).data)

    def managed(self) -> Player:
        """The player in the path, who must be one that this member of staff answers for."""
        player = self.get_object()
        self.caller.require_staff()
        return get_object_or_404(access.own_players(self.caller), id=player.id)

    @extend_schema(responses=_seen_player(many=True))
    def list(self, request: Request) -> Response:
        """The players that the caller may see. A pupil gets classmates and bots, by id and name."""
        rows = self.filter_queryset(self.get_queryset())
        return self.page(rows, self._as_seen)

    @extend_schema(responses=_seen_player(many=False))
    def retrieve(self, request: Request, id: str) -> Response:
        return Response(self._as_seen([self.get_object()])[0])

    def create(self, request: Request) -> Response:
        """Add a pupil or a bot."""
        self.caller.require_staff()
        player = players.create_player(self.caller, **PlayerSerializer.read(request.data))
        return Response(PlayerSerializer(player).data, status=201)

    def partial_update(self, request: Request, id: str) -> Response:
        player = self.managed()
        changes = PlayerSerializer.read(request.data, partial=True)
        player = players.update_player(self.caller, player, **changes)
        return Response(PlayerSerializer(player).data)

    def destroy(self, request: Request, id: str) -> Response:
        """Erase who a pupil is, for good. Their games still verify, and standings hold.

        They resign any game in progress, and are withdrawn from unfinished tournaments.
        """
        erase_player(self.caller, self.managed().id)
        return Response(status=204)

    @extend_schema(responses=ExportSerializer)
    @action(detail=True)
    def export(self, request: Request, id: str) -> Response:
        """All that is held on one pupil. It names no other child, and holds no code or token."""
        player = self.managed()
        held = export_player(self.caller, player)
        disposition = content_disposition_header(True, f"pupil-{player.id}.json")
        return Response(held, headers={"Content-Disposition": disposition or ""})

    @extend_schema(responses=serializer_for(CardShape))
    @action(detail=True)
    def card(self, request: Request, id: str) -> Response:
        """The code that the pupil signs in with."""
        return Response(CardShape(code=players.read_card(self.managed())))

    @extend_schema(request=None, responses={201: serializer_for(CardShape)})
    @card.mapping.post
    def reissue_card(self, request: Request, id: str) -> Response:
        """Issue a new code. The old one and its tokens stop working."""
        player = self.managed()
        refuse_body(request.data)
        return Response(CardShape(code=players.reissue_card(self.caller, player)), status=201)
