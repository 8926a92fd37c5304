"""Players and bots."""

from typing import Any, Self
from uuid import UUID

from rest_framework import serializers

from mathpro.core.serializers import IdField, NameField, Strict
from mathpro.core.shapes import shape
from mathpro.schools.models import Bot, Player


class PlayerSerializer(Strict[Any]):
    id = IdField(read_only=True)
    first_name = NameField()
    last_name = NameField(required=False, allow_blank=True)
    name = serializers.CharField(read_only=True)
    alias = serializers.CharField(read_only=True, help_text="Stands in for the name in public.")
    student_id = NameField(required=False, allow_blank=True)
    classroom = IdField(source="classroom_id", required=False, allow_null=True)
    bot = serializers.ChoiceField(Bot.choices, required=False, allow_null=True)


class HouseBotSerializer(Strict[Any]):
    bot = serializers.ChoiceField(Bot.choices)


@shape
class PlayerNameShape:
    """All that a pupil sees of another player."""

    id: UUID
    name: str

    @classmethod
    def of(cls, player: Player) -> Self:
        return cls(id=player.id, name=player.name)
