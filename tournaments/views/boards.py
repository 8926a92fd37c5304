"""boards/{board_key}/, and its stream."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mathpro.core.etags import UNCHANGED, respond_with_etag
from mathpro.core.feeds import FeedResponse, stream_answer
from mathpro.core.shapes import serializer_for
from tournaments.models import Tournament
from tournaments.serializers.boards import BoardShape
from tournaments.streams.feeds import BoardFeed


class BoardView(APIView):
    authentication_classes = ()
    permission_classes = ()

    @extend_schema(responses={200: serializer_for(BoardShape), 304: UNCHANGED}, auth=[])
    def get(self, request: Request, board_key: str) -> Response:
        """The top places under aliases, for a hall's screen. It needs no token."""
        tournament = get_object_or_404(Tournament, board_key=board_key)
        return respond_with_etag(request, vars(BoardShape.of(tournament)))


class BoardStreamView(APIView):
    authentication_classes = []
    permission_classes = []

    @extend_schema(responses=stream_answer("`standings` events, each with the whole board."))
    def get(self, request: Request, board_key: str) -> FeedResponse:
        """Server-Sent Events for the public board."""
        return FeedResponse(BoardFeed(get_object_or_404(Tournament, board_key=board_key).id), None)
