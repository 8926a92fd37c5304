"""me/ and me/stream/."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mathpro.core.errors import Forbidden
from mathpro.core.feeds import FeedResponse, stream_answer
from mathpro.schools.serializers.me import MeSerializer
from mathpro.schools.streams import PupilFeed
from mathpro.schools.views.tokens import caller_of


class MeView(APIView):
    @extend_schema(responses=MeSerializer)
    def get(self, request: Request) -> Response:
        """Who the token belongs to."""
        return Response(MeSerializer(caller_of(request)).data)


class MyStreamView(APIView):
    @extend_schema(
        responses=stream_answer(
            "`game` events with `{move, game}`, and `tournament` events with `{id, name, rules, "
            "status, current_round, rounds, next_round_at, server_time}`."
        )
    )
    def get(self, request: Request) -> FeedResponse:
        """Server-Sent Events for a pupil: their games and tournaments now, then each change."""
        caller = caller_of(request)
        if not caller.is_player:
            raise Forbidden("Only pupils have this stream. Follow a game's or a board's instead.")
        return FeedResponse(PupilFeed(caller.id), str(request.auth))
