"""fairness/."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.history.serializers.fairness import FairnessShape
from games.history.serializers.filters import RollFilter
from games.history.services.fairness import judge_fairness
from games.history.views.rolls import read_search
from mathpro.core.shapes import serializer_for


class FairnessView(APIView):
    @extend_schema(parameters=[RollFilter], responses=serializer_for(FairnessShape))
    def get(self, request: Request) -> Response:
        """Faces seen against faces expected, in the rolls that `rolls/` would list."""
        return Response(judge_fairness(read_search(request)))
