"""What `games.showing` builds, described for the schema."""

from rest_framework import serializers

from games.models import Coach, GameStatus, MoveAction, Mover, RollOutcome
from games.serializers.rules import RulesField
from mathpro.core.serializers import IdField, Shape
from mathpro.schools.models import Bot
from mathpro.schools.views.players import PlayerNameSerializer

PLAYER_ACTIONS = ["roll", "keep", "bank", "take_over", "resign"]


def die_ids(help_text: str = "") -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), help_text=help_text)


class DieSerializer(Shape):
    id = serializers.IntegerField()
    color = serializers.ChoiceField(["black", "green", "red"])
    level = serializers.ChoiceField(["basic", "advanced"])
    face = serializers.IntegerField(min_value=2, max_value=13)


class RollSerializer(Shape):
    number = serializers.IntegerField(help_text="Counts the game's rolls from 1.")
    salt = serializers.CharField()
    dice = DieSerializer(many=True)
    outcome = serializers.ChoiceField(RollOutcome.choices)


class MoveSerializer(Shape):
    number = serializers.IntegerField(help_text="The game's version after this move.")
    round = serializers.IntegerField()
    seat = serializers.IntegerField()
    action = serializers.ChoiceField(MoveAction.choices)
    by = serializers.ChoiceField(Mover.choices)
    at = serializers.DateTimeField()
    dice = die_ids("The dice kept.")
    roll = RollSerializer(allow_null=True)
    points = serializers.IntegerField(help_text="The mover's points at risk afterwards.")
    score = serializers.IntegerField(help_text="The mover's banked score afterwards.")


class SeatSerializer(Shape):
    seat = serializers.IntegerField()
    player = PlayerNameSerializer()
    bot = serializers.ChoiceField(Bot.choices, allow_null=True)
    score = serializers.IntegerField()
    resigned = serializers.BooleanField()
    duty_open = serializers.BooleanField()
    rank = serializers.IntegerField(allow_null=True, help_text="Set once the game has ended.")


class OfferSerializer(Shape):
    points = serializers.IntegerField()
    kept = DieSerializer(many=True)
    melds = serializers.ListField(child=die_ids(), help_text="One way to lay out `kept`.")


class TurnSerializer(OfferSerializer):
    seat = serializers.IntegerField()
    legal = serializers.ListField(
        child=serializers.ChoiceField(PLAYER_ACTIONS), help_text="Leaves out `resign`."
    )
    deadline = serializers.DateTimeField(allow_null=True, help_text="Null while paused, too.")
    rolled = DieSerializer(many=True, help_text="Only while a `keep` is due.")
    options = serializers.ListField(child=die_ids(), help_text="The sets that may be kept.")
    offer = OfferSerializer(allow_null=True)


class GameSerializer(Shape):
    id = IdField()
    status = serializers.ChoiceField(GameStatus.choices)
    version = serializers.IntegerField(help_text="Counts the moves made.")
    rules = RulesField()
    round = serializers.IntegerField()
    tournament = IdField(allow_null=True)
    coach = serializers.ChoiceField(Coach.choices)
    turn_seconds = serializers.IntegerField(allow_null=True)
    seats = SeatSerializer(many=True)
    turn = TurnSerializer(allow_null=True)
    last_move = MoveSerializer(allow_null=True)
    commitment = serializers.CharField(help_text="SHA-256 of the dice secret, in hex.")
    secret = serializers.CharField(allow_null=True, help_text="In hex, once the game has ended.")
    void_reason = serializers.CharField(allow_null=True)
    created_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField(allow_null=True)
    server_time = serializers.DateTimeField()


class MoveResultSerializer(Shape):
    move = MoveSerializer()
    game = GameSerializer()
