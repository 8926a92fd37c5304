"""Tournaments: their settings, and how they stand."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Self
from uuid import UUID

from django.db.models import Count, prefetch_related_objects
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.models import CoachLevel
from games.rules.clocks import MAX_TURN_SECONDS, MIN_TURN_SECONDS
from games.serializers.games import SUMS_HELP, turn_seconds_field
from games.serializers.rules import RulesField
from mathpro.core import sql, timekeeper
from mathpro.core.serializers import IdField, NameField, Query, Strict
from mathpro.core.shapes import about, described_by, one_of, serializer_for, shape
from mathpro.core.validation import field_error
from mathpro.schools.access import Caller
from mathpro.schools.models import SumsLevel
from tournaments.access import may_run
from tournaments.formats.base import MAX_ENTRANTS
from tournaments.models import (
    MAX_ROUNDS,
    MAX_TABLE_SIZE,
    Entrant,
    EntrantStatus,
    Tournament,
    TournamentStatus,
    present_status,
)
from tournaments.models.tournaments import NOTICE_CODES
from tournaments.serializers.entrants import EntriesSerializer
from tournaments.serializers.formats import FormatField

_RELATED = {
    "division_id": "division",
    "qualify_division_id": "qualify_division",
    "cup_date_id": "cup_date__cup",
}
_NOT_ACTIVE = sql.Compiled(
    Entrant.objects.filter(
        status__in=[s for s in EntrantStatus.values if s != EntrantStatus.ACTIVE]
    )
    .values_list("tournament", "status")
    .annotate(entrants=Count("*")),
    "tournament",
    "uuid",
)
_BY_PRESENT_STATUS = sql.Compiled(
    Entrant.objects.values_list("tournament", present_status()).annotate(entrants=Count("*")),
    "tournament",
    "uuid",
)


class PlannedTimeField(serializers.DateTimeField):
    """A time that is far enough from the calendar's ends to be shown in any zone, and added to."""

    YEARS = range(1970, 3000)

    def to_internal_value(self, value: Any) -> datetime:
        time = super().to_internal_value(value)
        if time.year not in self.YEARS:
            least, most = self.YEARS[0], self.YEARS[-1]
            message = f"Give a year from {least} to {most}."
            raise field_error("out_of_range", message, least=least, most=most)
        return time


class StartSerializer(Strict[Any]):
    keep_absent = serializers.BooleanField(
        default=False,
        help_text="A round robin leaves the absent out of its draw, unless this is true.",
    )


class TournamentQuery(Query):
    status = serializers.ChoiceField(TournamentStatus.choices, required=False, allow_blank=True)
    archived = serializers.BooleanField(
        default=False, help_text="The archived, in place of the others."
    )
    competition = IdField(required=False)
    standalone = serializers.BooleanField(default=False, help_text="Only those in no competition.")


class SeededFromSerializer(Strict[Any]):
    tournament = IdField(help_text="Its qualifiers are entered once it has finished.")
    top = serializers.IntegerField(min_value=1, max_value=MAX_ENTRANTS)


class QualifyFromSerializer(Strict[Any]):
    competition = IdField(help_text="Its qualifiers are entered once its tournaments are over.")
    top = serializers.IntegerField(min_value=1, max_value=MAX_ENTRANTS)
    division = NameField(required=False, allow_null=True, help_text="By default, `top` of each.")


@shape
class EntrantCountsShape:
    total: int
    active: int
    absent: int
    withdrawn: int
    disqualified: int


@shape
class InCupShape:
    id: UUID
    name: str


@shape
class OnCupDateShape(InCupShape):
    """Its rules are the district's. The school may play it at any time within these two."""

    date: int = about("Which of the cup's dates it is, from 1.")
    opens_at: datetime | None
    closes_at: datetime | None


class SettingsSerializer(Strict[Any]):
    """How a tournament is played."""

    rules = RulesField(required=False, help_text="Must have `turns`.")
    format = FormatField(required=False)
    rounds = serializers.IntegerField(
        min_value=1,
        max_value=MAX_ROUNDS,
        required=False,
        help_text="Leave out for `round_robin` and `knockout`, which work out their own. "
        "In `open`, each entrant's games.",
    )
    table_size = serializers.IntegerField(
        min_value=1,
        max_value=MAX_TABLE_SIZE,
        required=False,
        help_text="For `points`. `open` is played alone, and the others in pairs.",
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
    starts_at = PlannedTimeField(
        required=False, allow_null=True, help_text="When it starts by itself."
    )
    ends_at = PlannedTimeField(
        required=False, allow_null=True, help_text="When it finishes by itself. `open` needs one."
    )
    coach = serializers.ChoiceField(CoachLevel.choices, required=False)
    sums = serializers.ChoiceField(SumsLevel.choices, required=False, help_text=SUMS_HELP)
    teachers_may_enter = serializers.BooleanField(
        required=False, help_text="If false, only those who run it change who is entered."
    )


class TournamentSerializer(SettingsSerializer):
    """A tournament: its settings, and how it stands."""

    id = IdField(read_only=True)
    name = NameField()
    rules = RulesField(help_text="Must have `turns`.")
    entrants = EntriesSerializer(
        required=False, write_only=True, help_text="To enter as well, all or nothing."
    )
    seeded_from = SeededFromSerializer(required=False, allow_null=True)
    qualify_from = QualifyFromSerializer(required=False, allow_null=True)
    competition = IdField(source="competition_id", required=False, allow_null=True)
    division = NameField(required=False, allow_null=True, help_text="Its name, in `competition`.")
    archived = serializers.BooleanField(
        required=False, help_text="Left out of lists. Not for a draft."
    )
    cup = serializers.SerializerMethodField()
    status = serializers.ChoiceField(TournamentStatus.choices, read_only=True)
    current_round = serializers.IntegerField(read_only=True, help_text="0 before the first.")
    next_round_at = serializers.DateTimeField(
        read_only=True, allow_null=True, help_text="Null during a round, a pause or a wait."
    )
    notice = serializers.CharField(
        read_only=True,
        allow_null=True,
        help_text="What it is waiting for, if that is unusual.",
    )
    notice_code = serializers.ChoiceField(NOTICE_CODES, read_only=True, allow_null=True)
    notice_params = serializers.DictField(read_only=True)
    board_key = serializers.CharField(read_only=True)
    entrant_counts = serializers.SerializerMethodField()
    can_run = serializers.BooleanField(
        read_only=True, help_text="Whether the caller may change, start, pause or end it."
    )
    created_at = serializers.DateTimeField(read_only=True)
    ended_at = serializers.DateTimeField(
        read_only=True, allow_null=True, help_text="When it was first finished or cancelled."
    )
    server_time = serializers.DateTimeField(read_only=True)

    @classmethod
    def seen_by(cls, caller: Caller, tournaments: Sequence[Tournament]) -> list[dict[str, Any]]:
        """Any number of tournaments, in a fixed number of queries."""
        for column, path in _RELATED.items():
            prefetch_related_objects([t for t in tournaments if getattr(t, column)], path)
        counts, now = _count_entrants(tournaments), timekeeper.now()
        shown = cls(context={"caller": caller, "counts": counts, "now": now})
        return [shown.to_representation(each) for each in tournaments]

    def to_representation(self, tournament: Tournament) -> dict[str, Any]:
        """By hand, since going through the fields takes longer than all the rest of a page."""
        division, notice = tournament.division_id and tournament.division, tournament.notice
        context = self.context
        source, top = tournament.seeded_from_id, tournament.seeded_top
        league = tournament.qualify_from_id
        heat = league and tournament.qualify_division
        return {
            "rules": tournament.rules,
            "format": tournament.format,
            "rounds": tournament.rounds,
            "table_size": tournament.table_size,
            "turn_seconds": tournament.turn_seconds,
            "round_seconds": tournament.round_seconds,
            "break_seconds": tournament.break_seconds,
            "starts_at": tournament.starts_at,
            "ends_at": tournament.ends_at,
            "coach": tournament.coach,
            "sums": tournament.sums,
            "teachers_may_enter": tournament.teachers_may_enter,
            "id": tournament.id,
            "name": tournament.name,
            "seeded_from": source and {"tournament": source, "top": top},
            "qualify_from": league
            and {"competition": league, "top": top, "division": heat and heat.name},
            "competition": division and division.competition_id,
            "division": (division and division.name) or None,
            "archived": tournament.archived,
            "cup": tournament.cup_date_id and self.get_cup(tournament),
            "status": tournament.status,
            "current_round": tournament.current_round,
            "next_round_at": tournament.next_round_at,
            "notice": notice.text,
            "notice_code": notice.code,
            "notice_params": notice.params,
            "board_key": tournament.board_key,
            "entrant_counts": self.get_entrant_counts(tournament),
            "can_run": may_run(context["caller"], tournament),
            "created_at": tournament.created_at,
            "ended_at": tournament.ended_at,
            "server_time": context["now"],
        }

    @extend_schema_field(serializer_for(EntrantCountsShape))
    def get_entrant_counts(self, tournament: Tournament) -> EntrantCountsShape:
        counts: EntrantCountsShape = self.context["counts"][tournament.id]
        return counts

    @extend_schema_field(serializer_for(OnCupDateShape)(allow_null=True))
    def get_cup(self, tournament: Tournament) -> OnCupDateShape | None:
        if (date := tournament.cup_date) is None:
            return None
        return OnCupDateShape(
            id=date.cup_id,
            name=date.cup.name,
            date=date.number,
            opens_at=date.opens_at,
            closes_at=date.closes_at,
        )


def _count_entrants(tournaments: Sequence[Tournament]) -> dict[UUID, EntrantCountsShape]:
    """Of those that have ended, it reads only the few who are not active."""
    ended = [t.id for t in tournaments if t.kept_entrant_count is not None]
    others = [t.id for t in tournaments if t.kept_entrant_count is None]
    counts = {}
    for each in tournaments:
        kept = each.kept_entrant_count or 0
        counts[each.id] = EntrantCountsShape(
            total=kept, active=kept, absent=0, withdrawn=0, disqualified=0
        )
    for id, status, count in _NOT_ACTIVE.rows_for(ended):
        setattr(counts[id], status, count)
        counts[id].active -= count
    for id, status, count in _BY_PRESENT_STATUS.rows_for(others):
        setattr(counts[id], status, count)
        counts[id].total += count
    return counts


@shape
class TournamentEventShape:
    """What `me/stream/` tells an entrant."""

    id: UUID
    name: str
    rules: dict[str, Any] = described_by(RulesField())
    status: str = one_of(TournamentStatus.choices)
    current_round: int
    rounds: int
    next_round_at: datetime | None
    server_time: datetime

    @classmethod
    def showing(cls, tournament: Tournament) -> Self:
        return cls(
            id=tournament.id,
            name=tournament.name,
            rules=tournament.rules,
            status=tournament.status,
            current_round=tournament.current_round,
            rounds=tournament.rounds,
            next_round_at=tournament.next_round_at,
            server_time=timekeeper.now(),
        )
