"""me/ and me/stream/."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mathpro.core.errors import Forbidden
from mathpro.core.feeds import FeedResponse, sends
from mathpro.schools.hooks import pupil_data
from mathpro.schools.serializers.me import MeSerializer
from mathpro.schools.streams import PupilFeed
from mathpro.schools.views.tokens import caller_of


class MeView(APIView):
    @extend_schema(responses=MeSerializer)
    def get(self, request: Request) -> Response:
        """Who the token belongs to."""
        return Response(MeSerializer(caller_of(request)).data)


class MyStreamView(APIView):
    @sends("MyStreamEvent", lambda: dict(each for app in pupil_data for each in app.events.items()))
    def get(self, request: Request) -> FeedResponse:
        """Follow a pupil's games and tournaments. It sends how they stand, then each change."""
        caller = caller_of(request)
        if not caller.is_player:
            raise Forbidden("Only pupils have this stream. Follow a game's or a board's instead.")
        return FeedResponse(PupilFeed(caller.id), str(request.auth))
