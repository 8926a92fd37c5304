"""games/{id}/stream/."""

from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from games import access
from games.streams.feeds import GameFeed
from mathpro.core.feeds import FeedResponse, stream_answer
from mathpro.core.paging import parse_whole_number
from mathpro.schools.views.tokens import caller_of


class GameStreamView(APIView):
    @extend_schema(
        parameters=[
            OpenApiParameter("after", int, description="The last version that the client has."),
            OpenApiParameter("Last-Event-ID", int, "header", description="Overrides `after`."),
        ],
        responses=stream_answer("`game` events: the id is the version, the data `{move, game}`."),
    )
    def get(self, request: Request, id: UUID) -> FeedResponse:
        """Server-Sent Events: any moves missed, then the present state, then each change."""
        caller = caller_of(request)
        access.get_game(caller, id)
        seen = request.headers.get("Last-Event-ID") or request.query_params.get("after")
        after = parse_whole_number(seen, "after", least=0) if seen else None
        return FeedResponse(GameFeed(caller, id, after), str(request.auth))
