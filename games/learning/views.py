"""games/{id}/odds/, advice/ and review/."""

from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games import access, coach
from games.coach.advice import advise_with
from games.learning import serializers
from games.learning.services.reviews import find_review
from games.learning.services.solves import find_solver
from games.learning.showing import show_advice, show_odds, show_review
from games.models import Coach
from games.rules import State
from mathpro.core.errors import Conflict, Forbidden
from mathpro.schools.views.tokens import caller_of

NOT_READY = OpenApiResponse(serializers.NotReadySerializer, "Ask again after Retry-After.")
RETRY_AFTER = OpenApiParameter("Retry-After", int, OpenApiParameter.HEADER, response=[202])
_WHILE_PLAYING = {
    403: OpenApiResponse(description="`coach_off`: the game's `coach` does not allow this."),
    409: OpenApiResponse(description="`game_over`."),
}


def not_ready() -> Response:
    body = {"code": "not_ready", "detail": "The coach is still working this out. Wait a moment."}
    return Response(body, status=202, headers={"Retry-After": "1"})


def _position(request: Request, id: UUID, needed: Coach) -> tuple[State, int]:
    """The position and its version. Nothing else of the game goes any further."""
    seated = access.get_game(caller_of(request), id)
    game = seated.game
    if game.has_ended:
        raise Conflict("This game is over. Look at its review instead.", code="game_over")
    if game.coach not in (needed, Coach.ADVICE):
        raise Forbidden(f"The coach gives no {needed.value} in this game.", code="coach_off")
    return seated.state, game.version


class OddsView(APIView):
    @extend_schema(
        operation_id="games_odds", responses={200: serializers.OddsSerializer, **_WHILE_PLAYING}
    )
    def get(self, request: Request, id: UUID) -> Response:
        """The exact odds of the next roll, for the seat to move."""
        state, version = _position(request, id, Coach.ODDS)
        return Response({"version": version, **show_odds(coach.odds(state))})


class AdviceView(APIView):
    @extend_schema(
        operation_id="games_advice",
        parameters=[RETRY_AFTER],
        responses={200: serializers.AdviceSerializer, 202: NOT_READY, **_WHILE_PLAYING},
    )
    def get(self, request: Request, id: UUID) -> Response:
        """The value of each move that the seat to move can make."""
        state, version = _position(request, id, Coach.ADVICE)
        solver = find_solver(state)
        if solver is None:
            return not_ready()
        return Response({"version": version, **show_advice(advise_with(solver, state))})


class ReviewView(APIView):
    @extend_schema(
        operation_id="games_review",
        parameters=[RETRY_AFTER],
        responses={
            200: serializers.ReviewSerializer,
            202: NOT_READY,
            409: OpenApiResponse(description="`game_not_over`."),
        },
    )
    def get(self, request: Request, id: UUID) -> Response:
        """After the end, whatever the game's `coach`: each roll's luck and each decision's cost."""
        if not access.get_game(caller_of(request), id).game.has_ended:
            raise Conflict("The review comes when the game is over.", code="game_not_over")
        review = find_review(id)
        return Response(show_review(review)) if review else not_ready()
