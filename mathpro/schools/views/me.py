"""me/, and the sign-in that answers with it."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games import access
from games.models import IN_PROGRESS
from mathpro.core.serializers import IdField, Shape
from mathpro.schools.caller import PLAYER, Caller
from mathpro.schools.models import Player, Role, Staff
from mathpro.schools.views import auth
from mathpro.schools.views.tokens import caller_of

CALLER_ROLES = [*Role.values, PLAYER]


class MeSerializer(Shape):
    id = IdField()
    name = serializers.CharField()
    role = serializers.ChoiceField(CALLER_ROLES)
    school = IdField()
    school_name = serializers.CharField()
    alias = serializers.CharField(required=False, help_text="Players only.")
    classroom = IdField(required=False, allow_null=True, help_text="Players only.")
    classroom_name = serializers.CharField(required=False, help_text="Players only.")
    games = serializers.ListField(
        child=IdField(), required=False, help_text="Players only: games in progress, newest first."
    )


class SignedInSerializer(Shape):
    token = serializers.CharField()
    expires_at = serializers.DateTimeField()
    me = MeSerializer()


def show_me(caller: Caller) -> dict[str, Any]:
    me = {"id": caller.id, "role": caller.role, "school": caller.school_id}
    if not caller.is_player:
        name, school = Staff.objects.values_list("username", "school__name").get(id=caller.id)
        return me | {"name": name, "school_name": school}
    player = Player.objects.select_related("school", "classroom").get(id=caller.id)
    games = access.visible_games(caller).filter(status__in=IN_PROGRESS).order_by("-created_at")
    return me | {
        "name": player.name,
        "school_name": player.school.name,
        "alias": player.alias,
        "classroom": player.classroom_id,
        "classroom_name": player.classroom.name if player.classroom else "",
        "games": list(games.values_list("id", flat=True)),
    }


class MeView(APIView):
    @extend_schema(responses=MeSerializer)
    def get(self, request: Request) -> Response:
        """Who the token belongs to."""
        return Response(show_me(caller_of(request)))


class LoginView(APIView):
    authentication_classes = []
    permission_classes = []

    @extend_schema(operation_id="login", request=auth.LoginSerializer, responses=SignedInSerializer)
    def post(self, request: Request) -> Response:
        """Sign in: staff with a username and password, a pupil with the code on their card."""
        caller, token, expires_at = auth.sign_in(request)
        return Response({"token": token, "expires_at": expires_at, "me": show_me(caller)})
