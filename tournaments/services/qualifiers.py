"""Who has qualified for a final, as the standings now are."""

from itertools import zip_longest
from uuid import UUID

from django.db.models import QuerySet

from tournaments.models import (
    OUT,
    OVER,
    Division,
    DivisionStanding,
    Entrant,
    Standing,
    Tournament,
    TournamentStatus,
)


def find_qualifiers(final: Tournament) -> list[UUID] | None:
    """Top seed first. None until the tournaments that decide it are over, or if none finished."""
    statuses = set(_deciders(final).values_list("status", flat=True))
    if TournamentStatus.FINISHED not in statuses or not statuses.issubset(OVER):
        return None
    return _top_of_tournament(final) if final.seeded_from_id else _top_of_divisions(final)


def is_being_decided(final: Tournament) -> bool:
    return _deciders(final).exclude(status__in=OVER).exists()


def _deciders(final: Tournament) -> QuerySet[Tournament]:
    if final.seeded_from_id:
        return Tournament.objects.filter(id=final.seeded_from_id)
    # A final may itself be part of the competition.
    rows = Tournament.objects.filter(division__in=_divisions(final))
    return rows.exclude(qualify_from=final.qualify_from_id)


def _divisions(final: Tournament) -> QuerySet[Division]:
    if final.qualify_division_id:
        return Division.objects.filter(id=final.qualify_division_id)
    return Division.objects.filter(competition=final.qualify_from_id)


def _top_of_tournament(final: Tournament) -> list[UUID]:
    out = Entrant.objects.filter(tournament=final.seeded_from_id, status__in=OUT).values("player")
    places = Standing.objects.filter(tournament=final.seeded_from_id, player__left_at=None)
    in_order = places.exclude(player__in=out).order_by("position")
    return list(in_order.values_list("player_id", flat=True)[: final.seeded_top])


def _top_of_divisions(final: Tournament) -> list[UUID]:
    """Every division's first, then every division's second, and so on."""
    places = DivisionStanding.objects.filter(has_withdrawn=False, player__left_at=None)
    tops = [
        places.filter(division=each)
        .order_by("position")
        .values_list("player_id", flat=True)[: final.seeded_top]
        for each in _divisions(final).order_by("id")
    ]
    return list(dict.fromkeys(id for level in zip_longest(*tops) for id in level if id))
