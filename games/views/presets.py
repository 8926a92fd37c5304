"""presets/."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.rules.registry import GAMES
from games.serializers.rules import PresetShape
from mathpro.core.shapes import serializer_for
from mathpro.core.views import ListView


class PresetsView(ListView):
    @extend_schema(operation_id="presets_list", responses=serializer_for(PresetShape)(many=True))
    def get(self, request: Request) -> Response:
        """The ready-made ways to play, for a menu."""
        return self.page(
            [PresetShape.of(game, each) for game in GAMES.values() for each in game.presets]
        )
