"""Who gets a certificate, and what it says."""

from collections import Counter
from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple
from uuid import UUID

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import F, QuerySet, Value

from mathpro.core.errors import Conflict, Invalid
from tournaments.formats.scoring import shared_ranks
from tournaments.models import (
    Competition,
    Tournament,
    TournamentStatus,
    placed_in,
)
from tournaments.serializers.standings import ClassStandingShape

MAX_CERTIFICATES = 2500
PLACES_NAMED = 3


class Certificate(NamedTuple):
    name: str
    classroom: str | None
    place: int | None
    """None for taking part."""
    is_shared: bool
    among: str
    """The division or class that the place is in, if it is not everyone."""

    @property
    def ordinal(self) -> str:
        return str(ordinal(self.place))


def earners(contest: Tournament | Competition) -> QuerySet[Any]:
    """In order, each with the `group` that they are ranked in."""
    rows: QuerySet[Any] = placed_in(contest)
    if isinstance(contest, Competition):
        rows = rows.annotate(group=F("division__name")).order_by("division", "position")
    elif contest.status == TournamentStatus.FINISHED:
        rows = rows.annotate(group=Value("")).order_by("position")
    else:
        raise Conflict("Certificates are for a tournament that has finished.", code="not_finished")
    return rows


def for_pupils(
    rows: QuerySet[Any], *, top: int | None, classroom: UUID | None
) -> list[Certificate]:
    """With a `classroom`, `top` counts within it, and a certificate names the better honour."""
    if classroom:
        rows = rows.filter(class_id=classroom)
    certificates = []
    for group, members in groupby(rows.select_related("player"), attrgetter("group")):
        placed = list(members)
        ranks = shared_ranks(row.rank for row in placed)
        level = Counter(ranks)
        for row, rank in zip(placed, ranks, strict=True):
            if row.player.erased_at or (top and rank > top):
                continue
            place, among = (row.rank, group)
            if classroom and row.rank > PLACES_NAMED:
                place, among = rank, row.class_name
            is_named = top or place <= PLACES_NAMED
            certificates.append(
                Certificate(
                    row.player.name,
                    row.class_name,
                    place if is_named else None,
                    level[rank] > 1,
                    among,
                )
            )
    if len(certificates) > MAX_CERTIFICATES:
        raise Invalid(
            "classroom",
            "too_many",
            f"That is over {MAX_CERTIFICATES:,} pages. Print a class at a time.",
            most=MAX_CERTIFICATES,
        )
    return certificates


def for_classes(
    rows: QuerySet[Any], *, top: int | None, classroom: UUID | None
) -> list[Certificate]:
    classes = ClassStandingShape.each_of(rows)
    level = Counter(each.rank for each in classes)
    return [
        Certificate(
            each.name,
            None,
            each.rank if top or each.rank <= PLACES_NAMED else None,
            level[each.rank] > 1,
            "",
        )
        for each in classes
        if each.rank <= (top or each.rank) and classroom in (None, each.classroom)
    ]


def last_day(contest: Tournament | Competition) -> datetime | None:
    if isinstance(contest, Tournament):
        return contest.ended_at
    finished = Tournament.objects.filter(
        division__competition=contest, status=TournamentStatus.FINISHED
    )
    return finished.order_by("ended_at").values_list("ended_at", flat=True).last()
