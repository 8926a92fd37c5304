"""The bodies of the tournament routes."""

from typing import Any

from rest_framework import serializers

from games.models import Coach
from games.rules.clocks import MAX_TURN_SECONDS, MIN_TURN_SECONDS
from games.serializers.games import GameSerializer
from games.serializers.rules import RulesField
from games.views.games import turn_seconds_field
from mathpro.core.serializers import IdField, NameField, Shape, Strict
from mathpro.schools.views.players import PlayerNameSerializer
from tournaments.models import (
    MAX_ENTRANTS,
    MAX_ROUNDS,
    MAX_TABLE_SIZE,
    EntrantStatus,
    Format,
    RoundStatus,
    Tournament,
    TournamentStatus,
)
from tournaments.services.corrections import MAX_REASON


class SeededFromSerializer(Strict[Any]):
    tournament = IdField(help_text="Its qualifiers are entered once it has finished.")
    top = serializers.IntegerField(min_value=1, max_value=MAX_ENTRANTS)


class EntrantCountsSerializer(Shape):
    total = serializers.IntegerField()
    active = serializers.IntegerField()
    absent = serializers.IntegerField()
    withdrawn = serializers.IntegerField()


class TournamentSerializer(Strict[Tournament]):
    id = IdField(read_only=True)
    name = NameField()
    rules = RulesField(help_text="Must have `turns`.")
    format = serializers.ChoiceField(Format.choices, required=False)
    rounds = serializers.IntegerField(
        min_value=1,
        max_value=MAX_ROUNDS,
        required=False,
        help_text="Leave out for `round_robin` and `knockout`, which work out their own.",
    )
    table_size = serializers.IntegerField(
        min_value=1,
        max_value=MAX_TABLE_SIZE,
        required=False,
        help_text="For `points`. The other formats are played in pairs.",
    )
    turn_seconds = turn_seconds_field()
    round_seconds = serializers.IntegerField(
        min_value=MIN_TURN_SECONDS,
        max_value=MAX_TURN_SECONDS,
        required=False,
        allow_null=True,
        help_text="The longest a round may take. The seats at a table share it equally.",
    )
    break_seconds = serializers.IntegerField(
        min_value=0, max_value=MAX_TURN_SECONDS, required=False
    )
    starts_at = serializers.DateTimeField(
        required=False, allow_null=True, help_text="When it starts by itself."
    )
    coach = serializers.ChoiceField(Coach.choices, required=False)
    seeded_from = SeededFromSerializer(required=False, allow_null=True)
    status = serializers.ChoiceField(TournamentStatus.choices, read_only=True)
    current_round = serializers.IntegerField(read_only=True, help_text="0 before the first.")
    next_round_at = serializers.DateTimeField(
        read_only=True, allow_null=True, help_text="Null during a round, a pause or a wait."
    )
    notice = serializers.CharField(
        read_only=True, allow_null=True, help_text="What it is waiting for, if that is unusual."
    )
    board_key = serializers.CharField(read_only=True)
    entrant_counts = EntrantCountsSerializer(read_only=True)
    can_run = serializers.BooleanField(
        read_only=True, help_text="Whether the caller may change, start, pause or end it."
    )
    created_at = serializers.DateTimeField(read_only=True)
    server_time = serializers.DateTimeField(read_only=True)


class EntriesSerializer(Strict[Any]):
    players = serializers.ListField(
        child=IdField(), max_length=MAX_ENTRANTS, required=False, help_text="Top seed first."
    )
    classrooms = serializers.ListField(child=IdField(), max_length=MAX_ENTRANTS, required=False)


class EnteredSerializer(Shape):
    added = serializers.IntegerField()
    entrants = serializers.IntegerField()


class EntrantChangeSerializer(Strict[Any]):
    status = serializers.ChoiceField(EntrantStatus.choices)


class EntrantSerializer(Shape):
    player = PlayerNameSerializer()
    classroom = IdField(allow_null=True)
    classroom_name = serializers.CharField(allow_null=True)
    status = serializers.ChoiceField(EntrantStatus.choices)
    seed = serializers.IntegerField(help_text="1 is the top seed.")


class WaitingForSerializer(Shape):
    id = IdField()
    name = serializers.CharField()
    seat = serializers.IntegerField()
    turn = serializers.IntegerField(help_text="Which of the game's turns it is, from 1.")
    deadline = serializers.DateTimeField(allow_null=True)


class TableSerializer(Shape):
    number = serializers.IntegerField()
    game = IdField(help_text="The game that counts.")
    games = serializers.ListField(child=IdField(), help_text="With any replayed, oldest first.")
    status = serializers.ChoiceField(RoundStatus.choices)
    void = serializers.BooleanField(help_text="Its game was voided without a replay.")
    players = serializers.ListField(child=IdField(), help_text="In seat order.")
    names = serializers.ListField(child=serializers.CharField(), help_text="In seat order.")
    waiting_for = WaitingForSerializer(allow_null=True, help_text="The player to move.")
    rematch = serializers.BooleanField(help_text="A pair who have met before.")
    through = IdField(allow_null=True, help_text="In a knockout, the player who goes on.")


class WalkoverSerializer(Shape):
    player = IdField()
    opponent = IdField(help_text="Absent or withdrawn.")


class RoundSummarySerializer(Shape):
    number = serializers.IntegerField()
    status = serializers.ChoiceField(RoundStatus.choices)
    table_count = serializers.IntegerField()
    tables_playing = serializers.IntegerField()
    note = serializers.CharField(allow_null=True, help_text="Says when a rematch was forced.")


class RoundSerializer(RoundSummarySerializer):
    tables = TableSerializer(many=True)
    byes = serializers.ListField(child=IdField(), help_text="With those given a walkover.")
    walkovers = WalkoverSerializer(many=True)
    server_time = serializers.DateTimeField()


class TiebreakSerializer(Shape):
    name = serializers.CharField()
    value = serializers.FloatField()


class StandingSerializer(Shape):
    rank = serializers.IntegerField(help_text="In the whole tournament, whatever the filters.")
    player = PlayerNameSerializer()
    classroom = IdField(allow_null=True)
    classroom_name = serializers.CharField(allow_null=True)
    points = serializers.FloatField()
    score = serializers.IntegerField()
    games = serializers.IntegerField()
    wins = serializers.IntegerField()
    byes = serializers.IntegerField(help_text="With walkovers. Neither is a game or a win.")
    tiebreaks = TiebreakSerializer(many=True)


class ClassStandingSerializer(Shape):
    rank = serializers.IntegerField()
    classroom = IdField()
    name = serializers.CharField()
    points = serializers.FloatField(help_text="The mean over `entrants`.")
    entrants = serializers.IntegerField(help_text="Those who have finished a game.")


class BoardPlaceSerializer(Shape):
    rank = serializers.IntegerField()
    alias = serializers.CharField()
    points = serializers.FloatField()


class BoardSerializer(Shape):
    name = serializers.CharField()
    format = serializers.ChoiceField(Format.choices)
    status = serializers.ChoiceField(TournamentStatus.choices)
    current_round = serializers.IntegerField()
    rounds = serializers.IntegerField()
    next_round_at = serializers.DateTimeField(allow_null=True)
    notice = serializers.CharField(allow_null=True)
    tables_playing = serializers.IntegerField()
    standings = BoardPlaceSerializer(many=True)
    class_standings = ClassStandingSerializer(many=True)
    server_time = serializers.DateTimeField()


class VoidSerializer(Strict[Any]):
    reason = NameField(max_length=MAX_REASON, help_text="The game's players can read it.")
    replay = serializers.BooleanField(default=False, help_text="Play it again with fresh dice.")


class VoidedGameSerializer(GameSerializer):
    replay = IdField(allow_null=True, help_text="The game played in its place.")
