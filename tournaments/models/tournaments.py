"""A tournament: its settings, and how far it has got."""

import uuid
from collections.abc import Collection
from datetime import datetime
from typing import Any, NamedTuple, Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models import CoachLevel
from mathpro.core import sql, timekeeper
from mathpro.core.models import as_choices
from mathpro.core.serializers import MAX_NAME
from mathpro.schools.models import School, Staff, SumsLevel
from tournaments.formats.base import Format
from tournaments.formats.registry import DEFAULT_FORMAT, FORMATS
from tournaments.models.competitions import Competition, Division, new_key
from tournaments.models.cups import CupDate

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
HAS_FINISHED = Q(ended_at__isnull=False) & ~Q(status=TournamentStatus.CANCELLED)
"""Once true it stays true, even while a replay has the tournament under way again."""


class Notice(NamedTuple):
    text: str | None
    code: str | None
    params: dict[str, Any]


NOTICE_CODES = (
    "missed_start",
    "could_not_start",
    "too_few_here",
    "awaits_qualifiers",
    "qualifiers_changed",
    "interrupted",
    "finishing",
    "replaying",
)
_CAUSES = {
    "source_not_finished": "The games that decide who qualifies have not finished.",
    "end_has_passed": "Its end has passed. Give it a later one, or delete it.",
    "too_few_entrants": "Enter at least {least} who will play.",
    "too_many_rounds": "There are too few entrants for {rounds} rounds.",
}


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
    ends_at = models.DateTimeField(null=True)
    coach = models.CharField(max_length=10, choices=CoachLevel, default=CoachLevel.OFF)
    sums = models.CharField(max_length=10, choices=SumsLevel, default=SumsLevel.OFF)
    teachers_may_enter = models.BooleanField(default=True)
    archived = models.BooleanField(default=False)
    division = models.ForeignKey(Division, models.PROTECT, null=True, related_name="tournaments")
    cup_date = models.ForeignKey(CupDate, models.PROTECT, null=True, related_name="+")
    board_key = models.CharField(max_length=32, unique=True, default=new_key)
    # All chance in the seating comes from here, so working out a round twice seats it alike.
    draw_seed = models.CharField(max_length=32, default=new_key)

    # A draft may take entrants by rule: see `services.intake`. A final has one of the two sources.
    takes_division = models.BooleanField(default=False)
    seeded_from = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    qualify_from = models.ForeignKey(Competition, models.PROTECT, null=True, related_name="finals")
    qualify_division = models.ForeignKey(Division, models.PROTECT, null=True, related_name="+")
    seeded_top = models.PositiveIntegerField(null=True)
    left_out = models.JSONField(default=list, help_text="Ids of those whom staff took out again.")
    qualifiers_changed = models.BooleanField(default=False)

    status = models.CharField(
        max_length=10, choices=TournamentStatus, default=TournamentStatus.DRAFT, db_index=True
    )
    current_round = models.PositiveSmallIntegerField(default=0)
    # Between rounds exactly one of these three is set, and during a round none is.
    next_round_at = models.DateTimeField(null=True)
    break_left = models.DurationField(null=True, help_text="Of a break that a pause has frozen.")
    held_because = models.TextField(blank=True, help_text="Why a round that is due cannot start.")
    held_params = models.JSONField(default=dict, help_text="Of the refusal that held a draft.")
    awaits_qualifiers = models.BooleanField(default=False)
    awaits_staff = models.BooleanField(
        default=False, help_text="Its time came and went, so the room may be empty."
    )
    held_by_restore = models.BooleanField(default=False, help_text="Why it last awaited staff.")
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
    # Counted when it ended. From then on nobody is entered or removed, though a status can change.
    kept_entrant_count = models.PositiveIntegerField(null=True)
    # It ended under release 1.0, so a correction must not reorder it by rules that came later.
    has_first_scoring = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["school", "-created_at", "id"], name="tournament_by_time")]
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

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any]) -> Self:
        """With so many columns, Django's way took a sixth of the time of a page of them."""
        return sql.as_read(cls, field_names, values, db)

    def get_format(self) -> Format:
        return FORMATS[self.format]

    def has_run_out(self, now: datetime) -> bool:
        return self.ends_at is not None and self.ends_at <= now

    @property
    def competition_id(self) -> uuid.UUID | None:
        return self.division.competition_id if self.division else None

    @property
    def is_in_cup(self) -> bool:
        return self.cup_date_id is not None

    @property
    def is_final(self) -> bool:
        return self.seeded_top is not None

    @property
    def has_finished(self) -> bool:
        return self.ended_at is not None and self.status != TournamentStatus.CANCELLED

    @property
    def can_keep_its_time(self) -> bool:
        """Whether a restore held it, and its start time is still to come."""
        return self.held_by_restore and bool(self.starts_at and self.starts_at > timekeeper.now())

    @property
    def notice(self) -> Notice:
        """What it is waiting for, if that is unusual. It names nobody, so the board can show it."""
        is_draft = self.status == TournamentStatus.DRAFT
        if self.awaits_staff and self.held_by_restore:
            return self._notice_of_restore()
        if self.awaits_staff and is_draft:
            text = "It missed its start time, and waits for a teacher to start it or move it."
            return Notice(text, "missed_start", {})
        if self.awaits_staff and self.status == TournamentStatus.PAUSED:
            text = "The server was off for a long time, so it waits for a teacher to resume it."
            return Notice(text, "interrupted", {})
        if self.held_because and is_draft:
            return Notice(self._why_not_started(), "could_not_start", self.held_params)
        if self.held_because:
            number = self.current_round + 1
            text = (
                f"Round {number} is waiting because too few entrants are here. It will start once "
                "enough are marked active. To end the tournament instead, finish it."
            )
            return Notice(text, "too_few_here", {"round": number})
        if is_draft and self.awaits_qualifiers:
            text = "The qualifiers are entered once all the games that decide them are over."
            return Notice(text, "awaits_qualifiers", {})
        if is_draft and self.qualifiers_changed:
            text = "Who qualifies has changed since this was planned. The entrants are up to date."
            return Notice(text, "qualifiers_changed", {})
        if self.status in UNDER_WAY and self.ended_at:
            text = "It has finished, and still counts. Places may change when its replay ends."
            return Notice(text, "replaying", {})
        if self.status in UNDER_WAY and self.finishing:
            return Notice("It will finish when the games in progress end.", "finishing", {})
        return Notice(None, None, {})

    def _why_not_started(self) -> str:
        if self.held_because != "could_not_start":
            # Releases 1.0 and 1.1 stored the sentence, and 1.0 nothing else.
            return self.held_because
        cause = _CAUSES.get(self.held_params["cause"], "Press Start to see why.")
        return f"It could not start at its set time. {cause.format_map(self.held_params)}"

    def _notice_of_restore(self) -> Notice:
        params: dict[str, Any] = {"cause": "restored"}
        if self.status != TournamentStatus.DRAFT:
            text = "A backup was restored, so it waits for a teacher to resume it."
            if self.has_run_out(timekeeper.now()) and not (self.finishing or self.ended_at):
                text += " Its closing time has passed, so it then closes unless given a later one."
                params["has_run_out"] = True
        elif self.can_keep_its_time:
            text = "A backup was restored, so it will not start by itself until it is resumed."
        else:
            text = "A backup was restored and its time has passed. A teacher can start or move it."
            return Notice(text, "missed_start", params)
        return Notice(text, "interrupted", params)
