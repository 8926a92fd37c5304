"""me/stream/ and boards/{board_key}/stream/."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from mathpro.core.errors import Forbidden
from mathpro.core.feeds import FeedResponse, stream_answer
from mathpro.schools.views.tokens import caller_of
from tournaments.models import Tournament
from tournaments.streams.feeds import BoardFeed, PlayerFeed


class PlayerStreamView(APIView):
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
        return FeedResponse(PlayerFeed(caller.id), str(request.auth))


class BoardStreamView(APIView):
    authentication_classes = []
    permission_classes = []

    @extend_schema(responses=stream_answer("`standings` events, each with the whole board."))
    def get(self, request: Request, board_key: str) -> FeedResponse:
        """Server-Sent Events for the public board."""
        return FeedResponse(BoardFeed(get_object_or_404(Tournament, board_key=board_key).id), None)
