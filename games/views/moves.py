"""games/{id}/moves/."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.exceptions import APIException, NotAuthenticated
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from games import access
from games.models import Move
from games.rules.pieces import DICE_IN_BOX
from games.serializers.games import PLAYER_ACTIONS, MoveResultSerializer, MoveSerializer
from games.services.moves import Intent, make_move
from games.showing import show_stored_move
from mathpro.core import json
from mathpro.core.errors import Invalid, Refusal
from mathpro.core.paging import whole_number
from mathpro.core.problems import handle_exception
from mathpro.core.serializers import Strict
from mathpro.schools.views.throttles import REFUSED_MOVES
from mathpro.schools.views.tokens import caller_of, read_bearer


class NewMoveSerializer(Strict[Any]):
    action = serializers.ChoiceField(PLAYER_ACTIONS)
    version = serializers.IntegerField(
        min_value=0, required=False, help_text="The version you saw. Only `resign` needs none."
    )
    dice = serializers.ListField(
        child=serializers.IntegerField(min_value=0),
        max_length=DICE_IN_BOX,
        required=False,
        help_text="For `keep`: the ids of the dice.",
    )
    salt = serializers.RegexField(
        r"^[0-9a-f]*$",
        max_length=64,
        required=False,
        allow_blank=True,
        help_text="Randomness from the player's device, mixed into the roll.",
        error_messages={"invalid": "Use only the lower-case hex digits 0-9 and a-f."},
    )
    seat = serializers.IntegerField(
        min_value=0, required=False, help_text="Staff name the seat that resigns."
    )


# Building a serializer's fields costs more than the move's own rules, and checking keeps no state.
_CHECKER = NewMoveSerializer()


def _read_intent(data: Any) -> Intent:
    given = _CHECKER.run_validation(data)
    action = given["action"]
    if action != "resign" and "version" not in given:
        raise Invalid({"version": ["Send the version of the game that you saw."]})
    if action == "keep" and "dice" not in given:
        raise Invalid({"dice": ["Send the ids of the dice to keep."]})
    if action != "keep" and given.get("dice"):
        raise Invalid({"dice": ["Only a keep names dice. The server alone throws them."]})
    return Intent(**given)


class MovesView(GenericAPIView[Move]):
    queryset = Move.objects.none()
    filter_backends = []

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        """A move goes round DRF's request and response, which it has no use for."""
        if request.method != "POST":
            return super().dispatch(request, *args, **kwargs)
        try:
            return self.post(request, *args, **kwargs)
        except Exception as error:
            if response := handle_exception(error, {}):
                return response
            raise

    @extend_schema(
        operation_id="games_moves_list",
        parameters=[OpenApiParameter("after", int, description="Only moves after this version.")],
        responses=MoveSerializer(many=True),
    )
    def get(self, request: Request, id: UUID) -> Response:
        """The game's moves, in order."""
        seated = access.get_game(caller_of(request), id)
        after = whole_number(request, "after", default=0, least=0)
        moves = Move.objects.filter(game_id=id, number__gt=after).select_related("roll")
        page = self.paginate_queryset(moves.order_by("number")) or []
        return self.get_paginated_response([show_stored_move(seated.state.rules, m) for m in page])

    # Django would otherwise tie each view to its own `get`, a cycle that keeps the whole request
    # until the collector comes, and makes it pause for a thousand of them.
    head = get

    @extend_schema(
        request=NewMoveSerializer,
        responses={
            201: MoveResultSerializer,
            200: OpenApiResponse(MoveResultSerializer, "A repeat: the move was already made."),
            400: OpenApiResponse(description="`invalid`, `not_a_meld` or `more_dice_fit`."),
            409: OpenApiResponse(
                description="`stale_version`, `not_your_turn`, `illegal_action`, `game_over` or "
                "`game_paused`, with the current `game`."
            ),
        },
    )
    def post(self, request: HttpRequest, id: UUID) -> HttpResponse:
        """Make a move. Sending the same request again is safe."""
        bearer = read_bearer(request)
        if bearer is None:
            raise NotAuthenticated
        caller, _ = bearer
        try:
            answer = make_move(caller, id, _read_intent(json.read_body(request)))
        except (Refusal, APIException):
            # Counted only once refused, so that a legal move is never throttled.
            REFUSED_MOVES.spend(caller)
            raise
        status = 201 if answer.is_new else 200
        return HttpResponse(json.dumps(answer.update), json.MEDIA_TYPE, status)
