"""What `showing` builds, described for the schema."""

from typing import get_args

from rest_framework import serializers

from games.coach.values import Measure
from games.serializers.games import PLAYER_ACTIONS, die_ids
from mathpro.core.serializers import Shape


class ChanceSerializer(Shape):
    fraction = serializers.CharField(help_text="In lowest terms, such as `7/32` or `0/1`.")
    value = serializers.FloatField(min_value=0, max_value=1)


class ChancesSerializer(Shape):
    bust = ChanceSerializer(help_text="Leaves out wipe-outs.")
    wipe_out = ChanceSerializer()
    hot_dice = ChanceSerializer()


class OptionChancesSerializer(ChancesSerializer):
    dice = die_ids("The dice to keep. The chances are for the roll after that.")


class OddsSerializer(Shape):
    version = serializers.IntegerField(help_text="The version of the game that these are for.")
    bust = ChanceSerializer(allow_null=True, help_text="Leaves out wipe-outs.")
    wipe_out = ChanceSerializer(allow_null=True)
    hot_dice = ChanceSerializer(allow_null=True)
    take_over = ChancesSerializer(allow_null=True, help_text="Null unless there is an offer.")
    options = OptionChancesSerializer(
        many=True, help_text="Only while a `keep` is due, when the three chances are null."
    )


class MeasuredSerializer(Shape):
    measure = serializers.ChoiceField(get_args(Measure))
    exact = serializers.BooleanField(help_text="False where the values come from a model.")


class BestMoveSerializer(Shape):
    action = serializers.ChoiceField(PLAYER_ACTIONS)
    dice = die_ids("Empty but for a `keep`.")


class ChoiceSerializer(BestMoveSerializer):
    value = serializers.FloatField(help_text="By the measure, with best play afterwards.")


class AdviceSerializer(MeasuredSerializer):
    version = serializers.IntegerField(help_text="The version of the game that this is for.")
    choices = ChoiceSerializer(many=True, help_text="Best first.")


class SeatReviewSerializer(Shape):
    seat = serializers.IntegerField()
    par = serializers.FloatField(help_text="The seat's value before the first move.")
    luck = serializers.FloatField()
    cost = serializers.FloatField(min_value=0)
    result = serializers.FloatField(help_text="par + luck - cost.")
    decisions = serializers.IntegerField()


class MoveReviewSerializer(Shape):
    number = serializers.IntegerField()
    seat = serializers.IntegerField()
    luck = serializers.FloatField()
    cost = serializers.FloatField(min_value=0)
    best = BestMoveSerializer(allow_null=True, help_text="Null for a resignation out of turn.")
    comment = serializers.CharField(help_text="One sentence for a child.")
    decision = serializers.BooleanField(help_text="The player picked one of several legal moves.")


class ReviewSerializer(MeasuredSerializer):
    seats = SeatReviewSerializer(many=True)
    moves = MoveReviewSerializer(many=True)


class NotReadySerializer(Shape):
    code = serializers.ChoiceField(["not_ready"])
    detail = serializers.CharField()
