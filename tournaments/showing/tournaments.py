"""Tournaments and their entrants."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db.models import Case, Count, F, Value, When
from django.utils import timezone

from mathpro.schools.caller import Caller
from mathpro.schools.models import Player
from tournaments.access import may_run
from tournaments.models import UNDER_WAY, Entrant, EntrantStatus, Tournament, TournamentStatus

PRESENT_STATUS = Case(
    When(player__erased_at__isnull=False, then=Value(EntrantStatus.WITHDRAWN.value)),
    default=F("status"),
)
_AS_STORED = (
    *("id", "name", "rules", "format", "rounds", "table_size", "turn_seconds", "round_seconds"),
    *("break_seconds", "starts_at", "coach", "status", "current_round", "next_round_at"),
    *("board_key", "created_at"),
)


def show_tournaments(tournaments: Sequence[Tournament], caller: Caller) -> list[dict[str, Any]]:
    counts: dict[UUID, Counter[str]] = defaultdict(Counter)
    entrants = Entrant.objects.filter(tournament__in=tournaments).annotate(now=PRESENT_STATUS)
    for id, status, count in entrants.values_list("tournament", "now").annotate(Count("id")):
        counts[id][status] = count
    return [
        {
            **{name: getattr(each, name) for name in _AS_STORED},
            "seeded_from": each.seeded_from_id
            and {"tournament": each.seeded_from_id, "top": each.seeded_top},
            "notice": notice(each),
            "entrant_counts": {
                "total": counts[each.id].total(),
                **{status: counts[each.id][status] for status in EntrantStatus.values},
            },
            "can_run": may_run(caller, each),
            "server_time": timezone.now(),
        }
        for each in tournaments
    ]


def notice(tournament: Tournament) -> str | None:
    """It names nobody, so that the board can show it."""
    if tournament.held_because:
        return tournament.held_because
    if tournament.status == TournamentStatus.DRAFT and tournament.awaits_qualifiers:
        return "The qualifiers are entered at the start, once their tournament has finished."
    if tournament.status in UNDER_WAY and tournament.finishing:
        return "It will finish when the games in progress end."
    return None


def show_player(player: Player) -> dict[str, Any]:
    """For a player fetched with their classroom."""
    return {
        "player": {"id": player.id, "name": player.name},
        "classroom": player.classroom_id,
        "classroom_name": player.classroom.name if player.classroom else None,
    }


def show_entrant(entrant: Entrant) -> dict[str, Any]:
    status = EntrantStatus.WITHDRAWN.value if entrant.player.erased_at else entrant.status
    return {**show_player(entrant.player), "status": status, "seed": entrant.seed}
