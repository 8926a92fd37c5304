"""The `rules` field. `games.rules` does the checking; the serializers here describe it."""

from typing import Any

from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema_field
from rest_framework import serializers

from games.rules import InvalidRules, Rules, parse_rules
from games.rules.climbup import MAX_UNLUCKY, VARIANTS
from games.rules.settings import MAX_TARGET, MAX_TURNS
from mathpro.core.errors import Invalid
from mathpro.core.serializers import MAX_NAME, Shape

_OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True}


class _EndingSerializer(Shape):
    target = serializers.IntegerField(
        min_value=1, max_value=MAX_TARGET, help_text="The score to race to.", **_OPTIONAL
    )
    turns = serializers.IntegerField(
        min_value=1, max_value=MAX_TURNS, help_text="In place of a target.", **_OPTIONAL
    )


class ClimbUpRulesSerializer(_EndingSerializer):
    game = serializers.ChoiceField(["climbup"])
    variant = serializers.ChoiceField(list(VARIANTS), **_OPTIONAL)
    unlucky = serializers.ListField(
        child=serializers.IntegerField(min_value=2, max_value=13),
        min_length=1,
        max_length=MAX_UNLUCKY,
        help_text="Replaces the variant's unlucky faces. Not for `subtraction`.",
        **_OPTIONAL,
    )
    difference_from = serializers.IntegerField(
        min_value=1,
        max_value=MAX_TARGET,
        help_text="`subtraction` only: from this score on, a roll adds black minus red.",
        **_OPTIONAL,
    )


class RummyUpRulesSerializer(_EndingSerializer):
    game = serializers.ChoiceField(["rummyup"])
    take_over = serializers.BooleanField(**_OPTIONAL)
    hot_dice_duty = serializers.BooleanField(
        help_text="Only with `turns`, where it is on by default.", **_OPTIONAL
    )


@extend_schema_field(
    PolymorphicProxySerializer(
        "Rules",
        {"climbup": ClimbUpRulesSerializer, "rummyup": RummyUpRulesSerializer},
        resource_type_field_name="game",
    )
)
class RulesField(serializers.Field[Any, Any, Any, Any]):
    """Reads settings into Rules, and shows stored settings as they are."""

    def to_internal_value(self, data: Any) -> Rules:
        if not isinstance(data, dict):
            raise serializers.ValidationError('Send an object, such as {"game": "climbup"}.')
        try:
            return parse_rules(data)
        except InvalidRules as error:
            raise Invalid({"rules": [f"{error.setting[:MAX_NAME]}: {error.message}"]}) from None

    def to_representation(self, value: Any) -> Any:
        return value
