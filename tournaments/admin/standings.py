"""Each entrant's place in a tournament."""

from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest

from games.history.admin.filters import TournamentFilter
from mathpro.schools.admin.base import ScopedAdmin, history_links
from mathpro.schools.admin.filters import ClassroomFilter
from mathpro.schools.admin.search import (
    NAME_FIELDS,
    find_players,
)
from tournaments.models import Entrant, Standing


class EntrantClassroomFilter(ClassroomFilter):
    def condition(self, value: Any) -> Q:
        kept = Entrant.objects.filter(
            tournament=OuterRef("tournament"), player=OuterRef("player"), kept_classroom_id=value
        )
        return Q(tournament__ended_at=None, player__classroom=value) | Q(Exists(kept))


class StandingAdmin(ScopedAdmin[Standing]):
    school_path = "tournament__school_id"
    fields = list_display = ("tournament", "rank", "player", "points", "score", "games", "wins")
    list_display_links = ["player"]
    list_select_related = ["tournament", "player"]
    ordering = ["-tournament__created_at", "position"]
    list_filter = [TournamentFilter, EntrantClassroomFilter]
    search_fields = [f"player__{name}" for name in NAME_FIELDS]
    search_help_text = "Pupil"

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Standing], search_term: str
    ) -> tuple[QuerySet[Standing], bool]:
        if search_term:
            queryset = queryset.filter(player__in=find_players(request, search_term))
        return queryset, False

    def get_title(self, row: Standing) -> str:
        return f"{row.player} in {row.tournament}"

    def get_links(self, row: Standing) -> dict[str, str]:
        return history_links(player=row.player_id, tournament=row.tournament_id)
