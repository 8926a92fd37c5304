"""The history's answers, described for the schema."""

from rest_framework import serializers

from games.history.services.fairness import VERDICTS
from games.models import GameStatus, MoveAction, Mover
from games.serializers.games import MoveSerializer, RollSerializer, SeatSerializer
from games.serializers.rules import RulesField
from mathpro.core.serializers import IdField, Shape


class PastRollSerializer(RollSerializer):
    game = IdField(help_text="With `number`, this identifies the roll.")
    game_status = serializers.ChoiceField(GameStatus.choices)
    at = serializers.DateTimeField()
    player = IdField()
    player_name = serializers.CharField()
    classroom = IdField(allow_null=True, help_text="The classroom that the player is in now.")
    classroom_name = serializers.CharField()
    tournament = IdField(allow_null=True)
    move = serializers.IntegerField(help_text="The number of the move that threw it.")
    round = serializers.IntegerField()
    seat = serializers.IntegerField()
    action = serializers.ChoiceField(MoveAction.choices)
    by = serializers.ChoiceField(Mover.choices)
    points = serializers.IntegerField(help_text="The player's points at risk afterwards.")
    score = serializers.IntegerField(help_text="The player's banked score afterwards.")


class RecordSerializer(Shape):
    format = serializers.IntegerField()
    rules_version = serializers.IntegerField()
    dice_version = serializers.IntegerField()
    id = IdField()
    status = serializers.ChoiceField(GameStatus.choices)
    void_reason = serializers.CharField(allow_null=True)
    version = serializers.IntegerField(help_text="Counts the moves made.")
    tournament = IdField(allow_null=True)
    created_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField(allow_null=True)
    rules = RulesField()
    seats = SeatSerializer(many=True)
    commitment = serializers.CharField()
    secret = serializers.CharField(allow_null=True, help_text="Null until the game has ended.")
    moves = MoveSerializer(many=True)


class FaceCountSerializer(Shape):
    face = serializers.IntegerField()
    count = serializers.IntegerField()
    expected = serializers.FloatField()


class LevelFairnessSerializer(Shape):
    level = serializers.ChoiceField(["basic", "advanced"])
    dice = serializers.IntegerField(help_text="How many dice of this level were thrown.")
    faces = FaceCountSerializer(many=True)
    chi_square = serializers.FloatField(allow_null=True)
    degrees_of_freedom = serializers.IntegerField()
    p_value = serializers.FloatField(
        allow_null=True, help_text="The chance that fair dice are at least this uneven."
    )
    verdict = serializers.ChoiceField(
        VERDICTS, help_text="`suspicious` below 0.001; `not_tested` with the `outcome` filter."
    )
    summary = serializers.CharField(help_text="The verdict in plain words.")


class LuckSerializer(Shape):
    rolls = serializers.IntegerField()
    busts = serializers.IntegerField(help_text="Wipe-outs included.")
    expected = serializers.FloatField(help_text="The sum of each roll's exact chance of a bust.")
    chance = serializers.FloatField(
        allow_null=True, help_text="Of at least this many busts. Null with too few rolls."
    )
    pupils = serializers.IntegerField(help_text="How many the school has.")
    pupils_as_unlucky = serializers.FloatField(
        allow_null=True, help_text="How many of them chance alone would make this unlucky."
    )
    summary = serializers.CharField(help_text="The same in plain words.")


class FairnessSerializer(Shape):
    rolls = serializers.IntegerField()
    levels = LevelFairnessSerializer(many=True)
    luck = LuckSerializer(allow_null=True, help_text="For one pupil, without `outcome`.")
