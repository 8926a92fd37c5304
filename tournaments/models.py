import secrets
import uuid

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models import Coach, Game
from mathpro.core.serializers import MAX_NAME
from mathpro.schools.models import Player, School, Staff

MAX_ENTRANTS = 20_000
MAX_ROUNDS = 50
MAX_TABLE_SIZE = 8


class Format(models.TextChoices):
    POINTS = "points"


class TournamentStatus(models.TextChoices):
    DRAFT = "draft"
    RUNNING = "running"
    PAUSED = "paused"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class EntrantStatus(models.TextChoices):
    ACTIVE = "active"
    ABSENT = "absent"
    WITHDRAWN = "withdrawn"


class RoundStatus(models.TextChoices):
    PLAYING = "playing"
    FINISHED = "finished"


def new_key() -> str:
    return secrets.token_urlsafe(16)


class Tournament(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    school = models.ForeignKey(School, models.PROTECT, related_name="tournaments")
    owner = models.ForeignKey(Staff, models.PROTECT, related_name="+")
    name = models.CharField(max_length=MAX_NAME)
    rules = models.JSONField()
    format = models.CharField(max_length=20, choices=Format, default=Format.POINTS)
    rounds = models.PositiveSmallIntegerField(default=3)
    table_size = models.PositiveSmallIntegerField(default=4)
    turn_seconds = models.PositiveIntegerField(null=True, default=60)
    break_seconds = models.PositiveIntegerField(default=15)
    coach = models.CharField(max_length=10, choices=Coach, default=Coach.OFF)
    board_key = models.CharField(max_length=32, unique=True, default=new_key)
    # All chance in the seating comes from here, so working out a round twice gives one answer.
    draw_seed = models.CharField(max_length=32, default=new_key)

    status = models.CharField(
        max_length=10, choices=TournamentStatus, default=TournamentStatus.DRAFT, db_index=True
    )
    current_round = models.PositiveSmallIntegerField(default=0)
    next_round_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(status__in=TournamentStatus.values), name="tournament_status"
            ),
            models.CheckConstraint(
                condition=Q(rounds__lte=MAX_ROUNDS, table_size__range=(1, MAX_TABLE_SIZE)),
                name="tournament_limits",
            ),
        ]

    def __str__(self) -> str:
        return self.name


class Entrant(models.Model):
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    status = models.CharField(max_length=10, choices=EntrantStatus, default=EntrantStatus.ACTIVE)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="one_entry")]


class Round(models.Model):
    tournament = models.ForeignKey(
        Tournament, models.PROTECT, related_name="played_rounds", db_index=False
    )
    number = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=10, choices=RoundStatus, default=RoundStatus.PLAYING)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="round_number")
        ]


class Table(models.Model):
    round = models.ForeignKey(Round, models.PROTECT, related_name="tables", db_index=False)
    number = models.PositiveIntegerField()
    game = models.OneToOneField(Game, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="table_number")]


class Standing(models.Model):
    """One row of the standings, as a job last worked it out. Reads never add up games."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="standings", db_index=False
    )
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    position = models.PositiveIntegerField(help_text="The row's place in the list; never shared.")
    rank = models.PositiveIntegerField()
    points = models.FloatField()
    score = models.PositiveIntegerField()
    games = models.PositiveSmallIntegerField()
    wins = models.PositiveSmallIntegerField()
    tiebreaks = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "position"], name="standing_position"),
            models.UniqueConstraint(fields=["tournament", "player"], name="standing_player"),
        ]
