"""bots/."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mathpro.core.shapes import serializer_for
from mathpro.schools.serializers.players import HouseBotSerializer, PlayerNameShape
from mathpro.schools.services import players
from mathpro.schools.views.idempotency import idempotent
from mathpro.schools.views.tokens import caller_of


class HouseBotView(APIView):
    @extend_schema(
        operation_id="house_bot",
        request=HouseBotSerializer,
        responses=serializer_for(PlayerNameShape),
    )
    @idempotent
    def post(self, request: Request) -> Response:
        """The school's own bot of this kind, to practise against. It is made on first use."""
        bot = players.house_bot(caller_of(request), HouseBotSerializer.read(request.data)["bot"])
        return Response(PlayerNameShape.of(bot))
