"""Competitions: planning one, and how one stands."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any, Self
from uuid import UUID

from rest_framework import serializers

from mathpro.core.serializers import IdField, NameField, Query, Strict
from mathpro.core.shapes import about, one_of, shape
from mathpro.schools.access import Caller
from tournaments.access import may_run
from tournaments.models import (
    MAX_DIVISIONS,
    MAX_TOURNAMENTS,
    Competition,
    Division,
    Tournament,
    TournamentStatus,
)
from tournaments.serializers.tournaments import SettingsSerializer

MAX_DATES = 100
MAX_CLASSES = 1000


class NewDivisionSerializer(Strict[Any]):
    name = NameField()
    years = serializers.ListField(child=NameField(), max_length=MAX_CLASSES, required=False)
    classrooms = serializers.ListField(child=IdField(), max_length=MAX_CLASSES, required=False)
    settings = SettingsSerializer(required=False, help_text="Each replaces the competition's.")


class DateSerializer(Strict[Any]):
    starts_at = serializers.DateTimeField(required=False, allow_null=True)
    ends_at = serializers.DateTimeField(required=False, allow_null=True)


class CompetitionNameSerializer(Strict[Any]):
    name = NameField()
    best_of = serializers.IntegerField(
        min_value=1,
        max_value=MAX_TOURNAMENTS,
        required=False,
        allow_null=True,
        help_text="How many of a pupil's tournaments count. Null for all.",
    )


class NewCompetitionSerializer(CompetitionNameSerializer):
    settings = SettingsSerializer(required=False)
    divisions = serializers.ListField(
        child=NewDivisionSerializer(), max_length=MAX_DIVISIONS, required=False
    )
    dates = serializers.ListField(
        child=DateSerializer(),
        max_length=MAX_DATES,
        required=False,
        help_text="Without any, each division has one tournament, which waits for `start/`.",
    )

    def validate_divisions(self, divisions: list[dict[str, Any]]) -> list[dict[str, Any]]:
        if len({each["name"].casefold() for each in divisions}) < len(divisions):
            raise serializers.ValidationError("Give each division a name of its own.")
        return divisions


class CompetitionChangeSerializer(CompetitionNameSerializer):
    archived = serializers.BooleanField(required=False, help_text="Left out of lists.")


class CompetitionQuery(Query):
    archived = serializers.BooleanField(
        default=False, help_text="The archived, in place of the others."
    )


def overall_status(statuses: Collection[str]) -> str:
    """A competition's, from its tournaments'. A league is running between its dates too."""
    for status in TournamentStatus.RUNNING, TournamentStatus.PAUSED:
        if status in statuses:
            return status
    has_more = TournamentStatus.DRAFT in statuses or not statuses
    if TournamentStatus.FINISHED in statuses:
        return TournamentStatus.RUNNING if has_more else TournamentStatus.FINISHED
    return TournamentStatus.DRAFT if has_more else TournamentStatus.CANCELLED


@shape
class DivisionShape:
    name: str
    years: list[str]
    classrooms: list[UUID]


@shape
class CompetitionShape:
    id: UUID
    name: str
    best_of: int | None
    board_key: str
    tournaments: list[UUID] = about("Oldest first: by date, and then by division.")
    divisions: list[DivisionShape]
    status: str = one_of(TournamentStatus.choices, "A league is `running` between its dates too.")
    next_starts_at: datetime | None = about("When its next tournament starts by itself.")
    archived: bool
    can_run: bool
    created_at: datetime

    @classmethod
    def each_of(cls, caller: Caller, competitions: Sequence[Competition]) -> list[Self]:
        """Any number of them, in two queries."""
        divisions, tournaments = defaultdict(list), defaultdict(list)
        for each in Division.objects.filter(competition__in=competitions).order_by("id"):
            shown = DivisionShape(name=each.name, years=each.years, classrooms=each.classrooms)
            divisions[each.competition_id].append(shown)
        rows = Tournament.objects.filter(division__competition__in=competitions).order_by(
            "created_at"
        )
        for row in rows.values_list(
            "division__competition", "id", "status", "next_round_at", named=True
        ):
            tournaments[row[0]].append(row)
        return [
            cls._of(caller, each, divisions[each.id], tournaments[each.id]) for each in competitions
        ]

    @classmethod
    def _of(
        cls,
        caller: Caller,
        competition: Competition,
        divisions: list[DivisionShape],
        tournaments: list[Any],
    ) -> Self:
        starts = [
            each.next_round_at for each in tournaments if each.status == TournamentStatus.DRAFT
        ]
        return cls(
            id=competition.id,
            name=competition.name,
            best_of=competition.best_of,
            board_key=competition.board_key,
            tournaments=[each.id for each in tournaments],
            divisions=divisions,
            status=overall_status({each.status for each in tournaments}),
            next_starts_at=min(filter(None, starts), default=None),
            archived=competition.archived,
            can_run=may_run(caller, competition),
            created_at=competition.created_at,
        )
