"""games/{id}/void/, which is here because it corrects the game's tournament too."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.showing import show_game
from mathpro.schools.views.tokens import caller_of
from tournaments.serializers.tournaments import VoidedGameSerializer, VoidSerializer
from tournaments.services.corrections import void_game


class VoidView(APIView):
    @extend_schema(request=VoidSerializer, responses=VoidedGameSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Make a game not count, and perhaps replay it. It stays on record. Repeatable."""
        voided = void_game(caller_of(request), id, **VoidSerializer.read(request.data))
        return Response({**show_game(voided.seated), "replay": voided.replay_id})
