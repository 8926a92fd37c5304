"""The bodies of the tournament routes."""

from typing import Any

from rest_framework import serializers

from games.api.games import turn_seconds_field
from games.api.rules import RulesField
from games.clocks import MAX_TURN_SECONDS
from games.models import Coach
from mathpro.core.serializers import IdField, NameField, Shape, Strict
from mathpro.schools.api.players import PlayerNameSerializer
from tournaments.models import (
    MAX_ENTRANTS,
    MAX_ROUNDS,
    MAX_TABLE_SIZE,
    Format,
    RoundStatus,
    Tournament,
    TournamentStatus,
)


class TournamentSerializer(Strict[Tournament]):
    id = IdField(read_only=True)
    name = NameField()
    rules = RulesField(help_text="Must have `turns`.")
    format = serializers.ChoiceField(Format.choices, required=False)
    rounds = serializers.IntegerField(min_value=1, max_value=MAX_ROUNDS, required=False)
    table_size = serializers.IntegerField(min_value=1, max_value=MAX_TABLE_SIZE, required=False)
    turn_seconds = turn_seconds_field()
    break_seconds = serializers.IntegerField(
        min_value=0, max_value=MAX_TURN_SECONDS, required=False
    )
    coach = serializers.ChoiceField(Coach.choices, required=False)
    status = serializers.ChoiceField(TournamentStatus.choices, read_only=True)
    current_round = serializers.IntegerField(read_only=True, help_text="0 before the first.")
    next_round_at = serializers.DateTimeField(read_only=True, allow_null=True)
    board_key = serializers.CharField(read_only=True)


class EntriesSerializer(Strict[Any]):
    players = serializers.ListField(child=IdField(), max_length=MAX_ENTRANTS, required=False)
    classrooms = serializers.ListField(child=IdField(), max_length=MAX_ENTRANTS, required=False)


class EnteredSerializer(Shape):
    added = serializers.IntegerField()
    entrants = serializers.IntegerField()


class TableSerializer(Shape):
    game = IdField(help_text="The game that counts.")
    games = serializers.ListField(child=IdField(), help_text="With any that were replayed.")
    status = serializers.ChoiceField(RoundStatus.choices)
    players = serializers.ListField(child=IdField(), help_text="In seat order.")


class RoundSerializer(Shape):
    number = serializers.IntegerField()
    status = serializers.ChoiceField(RoundStatus.choices)
    tables = TableSerializer(many=True)
    byes = serializers.ListField(child=IdField())


class TiebreakSerializer(Shape):
    name = serializers.CharField()
    value = serializers.FloatField()


class StandingSerializer(Shape):
    rank = serializers.IntegerField()
    player = PlayerNameSerializer()
    classroom = IdField(allow_null=True)
    points = serializers.FloatField()
    score = serializers.IntegerField()
    games = serializers.IntegerField()
    wins = serializers.IntegerField()
    tiebreaks = TiebreakSerializer(many=True)
