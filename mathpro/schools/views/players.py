"""players/, their cards, and bots/."""

from typing import Any

import django_filters
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mathpro.core.serializers import IdField, NameField, Shape, Strict, refuse_body
from mathpro.schools import access
from mathpro.schools.models import Bot, Player
from mathpro.schools.services import players
from mathpro.schools.services.search import holds, words_of
from mathpro.schools.views.base import Resource
from mathpro.schools.views.tokens import caller_of


class PlayerSerializer(Strict[Player]):
    id = IdField(read_only=True)
    first_name = NameField()
    last_name = NameField(required=False, allow_blank=True)
    name = serializers.CharField(read_only=True)
    alias = serializers.CharField(read_only=True, help_text="Stands in for the name in public.")
    student_id = NameField(required=False, allow_blank=True)
    classroom = IdField(source="classroom_id", required=False, allow_null=True)
    bot = serializers.ChoiceField(Bot.choices, required=False, allow_null=True)


class PlayerNameSerializer(Shape):
    """All that a pupil sees of another player."""

    id = IdField()
    name = serializers.CharField()


class CardSerializer(Shape):
    code = serializers.CharField()


def _seen_player(*, many: bool) -> PolymorphicProxySerializer:
    return PolymorphicProxySerializer(
        component_name="SeenPlayer",
        serializers=[PlayerSerializer, PlayerNameSerializer],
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

    def _show(self, shown: Any, *, many: bool = False) -> Any:
        shape = PlayerNameSerializer if self.caller.is_player else PlayerSerializer
        return shape(shown, many=many).data

    def managed(self) -> Player:
        """The player in the path, who must be one that this member of staff answers for."""
        player = self.get_object()
        self.caller.require_staff()
        return get_object_or_404(access.own_players(self.caller), id=player.id)

    @extend_schema(responses=_seen_player(many=True))
    def list(self, request: Request) -> Response:
        """The players that the caller may see. A pupil gets classmates and bots, by id and name."""
        rows = self.filter_queryset(self.get_queryset())
        return self.page(rows, lambda page: self._show(page, many=True))

    @extend_schema(responses=_seen_player(many=False))
    def retrieve(self, request: Request, id: str) -> Response:
        return Response(self._show(self.get_object()))

    def create(self, request: Request) -> Response:
        """Add a pupil or a bot."""
        self.caller.require_staff()
        player = players.create_player(self.caller, **PlayerSerializer.read(request.data))
        return Response(self._show(player), status=201)

    def partial_update(self, request: Request, id: str) -> Response:
        player = self.managed()
        changes = PlayerSerializer.read(request.data, partial=True)
        return Response(self._show(players.update_player(self.caller, player, **changes)))

    @extend_schema(responses=CardSerializer)
    @action(detail=True)
    def card(self, request: Request, id: str) -> Response:
        """The code that the pupil signs in with."""
        return Response({"code": players.read_card(self.managed())})

    @extend_schema(request=None, responses={201: CardSerializer})
    @card.mapping.post
    def reissue_card(self, request: Request, id: str) -> Response:
        """Issue a new code. The old one and its tokens stop working."""
        player = self.managed()
        refuse_body(request.data)
        return Response({"code": players.reissue_card(self.caller, player)}, status=201)


class HouseBotSerializer(Strict[Any]):
    bot = serializers.ChoiceField(Bot.choices)


class HouseBotView(APIView):
    @extend_schema(
        operation_id="house_bot", request=HouseBotSerializer, responses=PlayerNameSerializer
    )
    def post(self, request: Request) -> Response:
        """The school's own bot of this kind, to practise against. It is made on first use."""
        bot = players.house_bot(caller_of(request), HouseBotSerializer.read(request.data)["bot"])
        return Response(PlayerNameSerializer(bot).data)
