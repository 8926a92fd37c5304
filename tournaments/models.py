import secrets
import uuid
from typing import Any, cast

from django.db import models
from django.db.models import Case, F, FilteredRelation, Q, Value, When
from django.utils import timezone

from games.models import CoachLevel, Game
from mathpro.core.models import as_choices
from mathpro.core.serializers import MAX_NAME
from mathpro.schools.models import Player, School, Staff, SumsLevel
from tournaments.formats.base import Format
from tournaments.formats.registry import DEFAULT_FORMAT, FORMATS

MAX_ROUNDS = 50
MAX_TABLE_SIZE = 8


class TournamentStatus(models.TextChoices):
    DRAFT = "draft"
    RUNNING = "running"
    PAUSED = "paused"
    FINISHED = "finished"
    CANCELLED = "cancelled"


UNDER_WAY = (TournamentStatus.RUNNING, TournamentStatus.PAUSED)
OVER = (TournamentStatus.FINISHED, TournamentStatus.CANCELLED)


class EnteredBy(models.TextChoices):
    NAME = "name"
    CLASSROOM = "classroom"
    QUALIFYING = "qualifying"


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
    format = models.CharField(max_length=20, choices=as_choices(FORMATS), default=DEFAULT_FORMAT)
    rounds = models.PositiveSmallIntegerField(default=3)
    table_size = models.PositiveSmallIntegerField(default=4)
    turn_seconds = models.PositiveIntegerField(null=True, default=60)
    round_seconds = models.PositiveIntegerField(null=True)
    break_seconds = models.PositiveIntegerField(default=15)
    starts_at = models.DateTimeField(null=True)
    seeded_from = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    seeded_top = models.PositiveIntegerField(null=True)
    coach = models.CharField(max_length=10, choices=CoachLevel, default=CoachLevel.OFF)
    sums = models.CharField(max_length=10, choices=SumsLevel, default=SumsLevel.OFF)
    board_key = models.CharField(max_length=32, unique=True, default=new_key)
    # All chance in the seating comes from here, so working out a round twice gives one answer.
    draw_seed = models.CharField(max_length=32, default=new_key)

    status = models.CharField(
        max_length=10, choices=TournamentStatus, default=TournamentStatus.DRAFT, db_index=True
    )
    current_round = models.PositiveSmallIntegerField(default=0)
    # Between rounds exactly one of these three is set, and during a round none is.
    next_round_at = models.DateTimeField(null=True)
    break_left = models.DurationField(null=True, help_text="Of a break that a pause has frozen.")
    held_because = models.TextField(blank=True, help_text="Why a round that is due cannot start.")
    awaits_qualifiers = models.BooleanField(default=False)
    finishing = models.BooleanField(default=False, help_text="No further round will start.")

    # Every change under the lock adds one, so work done outside it can tell that it is out of date.
    revision = models.PositiveIntegerField(default=0)
    # A recount is due when `needs_recount` is set, or the games in progress are no longer
    # `counted_playing`. So a game's last move never has to write to this row.
    needs_recount = models.BooleanField(default=False)
    counted_playing = models.PositiveIntegerField(default=0)
    recount_after = models.DateTimeField(null=True)
    standings_edition = models.BigIntegerField(default=0, help_text="The one that readers see.")
    created_at = models.DateTimeField(default=timezone.now)
    # When it was first finished or cancelled, which fixed its entrants' classes. It stays set if a
    # replay reopens the tournament.
    ended_at = models.DateTimeField(null=True)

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

    def get_format(self) -> Format:
        return FORMATS[self.format]

    def with_classes(self, rows: models.QuerySet[Any]) -> models.QuerySet[Any]:
        """Give its entrants or standings a `class_id`, `class_name` and `class_year`.

        They follow the pupil until the tournament ends, and are history from then on.
        """
        if self.ended_at is None:
            paths = "player__classroom_id", "player__classroom__name", "player__classroom__year"
        elif rows.model is Entrant:
            paths = "kept_classroom_id", "kept_classroom_name", "kept_year"
        else:
            ours = Q(player__entries__tournament=self)
            rows = rows.annotate(entry=FilteredRelation("player__entries", condition=ours))
            paths = "entry__kept_classroom_id", "entry__kept_classroom_name", "entry__kept_year"
        id, name, year = map(F, paths)
        return cast(
            models.QuerySet[Any], rows.annotate(class_id=id, class_name=name, class_year=year)
        )

    @property
    def notice(self) -> str | None:
        """What it is waiting for, if that is unusual. It names nobody, so the board can show it."""
        if self.held_because:
            return self.held_because
        if self.status == TournamentStatus.DRAFT and self.awaits_qualifiers:
            return "The qualifiers are entered at the start, once their tournament has finished."
        if self.status in UNDER_WAY and self.finishing:
            return "It will finish when the games in progress end."
        return None


class Entrant(models.Model):
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    status = models.CharField(max_length=10, choices=EntrantStatus, default=EntrantStatus.ACTIVE)
    status_set_at = models.DateTimeField(null=True, help_text="When a person last gave the status.")
    seed = models.PositiveIntegerField(default=0, help_text="1 is the top seed.")
    entered_by = models.CharField(max_length=10, choices=EnteredBy, default=EnteredBy.NAME)
    # The pupil's class when the tournament ended. No foreign key, as the class may be deleted.
    kept_classroom_id = models.UUIDField(null=True)
    kept_classroom_name = models.CharField(max_length=MAX_NAME, null=True)  # noqa: DJ001
    kept_year = models.CharField(max_length=MAX_NAME, null=True)  # noqa: DJ001

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="one_entry")]

    def present_status(self) -> str:
        """`PRESENT_STATUS`, for an entrant in hand."""
        is_gone = self.player.left_at and not self.tournament.ended_at
        return EntrantStatus.WITHDRAWN.value if is_gone else self.status


PRESENT_STATUS = Case(
    When(
        player__left_at__isnull=False,
        tournament__ended_at=None,
        then=Value(EntrantStatus.WITHDRAWN.value),
    ),
    default=F("status"),
)
"""An entrant's status, for a query.

Leaving withdraws a pupil, but cannot see an entry that is being made at the same moment. So until
the end a leaver counts as withdrawn, whatever is stored.
"""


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


class SeatingBatch(models.Model):
    """Tables and byes of a large round that are drawn and still to be seated.

    Seating them all at once would keep every other writer waiting. While any batch is left, the
    tournament's `needs_recount` stays set, and no recount is made.
    """

    round = models.ForeignKey(Round, models.PROTECT, related_name="+")
    tables = models.JSONField(help_text="Each one's number, players' ids and `rematch`.")
    byes = models.JSONField(help_text="Each as the player's id, and any absent opponent's.")


class Table(models.Model):
    round = models.ForeignKey(Round, models.PROTECT, related_name="tables", db_index=False)
    number = models.PositiveIntegerField()
    game = models.OneToOneField(Game, models.PROTECT, related_name="+")
    rematch = models.BooleanField(default=False)
    settled = models.BooleanField(default=False, help_text="A recount has dealt with its ending.")
    through_seat = models.PositiveSmallIntegerField(null=True, help_text="In a knockout.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="table_number")]


class Bye(models.Model):
    """A round passed without a game. With an `opponent`, who was not there, it is a walkover."""

    round = models.ForeignKey(Round, models.PROTECT, related_name="byes", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    opponent = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "player"], name="one_bye")]


class Replay(models.Model):
    """A game played in place of one that was void, or drawn in a knockout."""

    original = models.OneToOneField(Game, models.PROTECT, related_name="+")
    game = models.OneToOneField(Game, models.PROTECT, related_name="+")
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="replays")


class CurrentStandings(models.Manager["Standing"]):
    def get_queryset(self) -> models.QuerySet["Standing"]:
        return super().get_queryset().filter(edition=F("tournament__standings_edition"))


class Standing(models.Model):
    """One row of the standings, as a job last worked it out. Reads never add up games.

    A recount writes a whole new edition, a batch at a time, and then points the tournament at it.
    So readers never see half of one, and no writer waits for all of a large one.
    """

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
    byes = models.PositiveSmallIntegerField(default=0)
    tiebreaks = models.JSONField()
    edition = models.BigIntegerField(default=0)

    objects = CurrentStandings()
    of_any_edition = models.Manager["Standing"]()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "edition", "position"], name="standing_position"
            ),
            models.UniqueConstraint(
                fields=["tournament", "edition", "player"], name="standing_player"
            ),
        ]
