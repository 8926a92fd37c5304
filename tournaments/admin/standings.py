"""Each entrant's place in a tournament."""

from typing import Any

from django import forms
from django.db.models import Q
from django.http import HttpRequest

from games.history.admin.filters import tournament_names
from mathpro.schools.admin.base import SchoolAdminBase, history_links
from mathpro.schools.admin.scope import in_scope
from mathpro.schools.admin.search import (
    SEARCH,
    classroom_names,
    id_field,
    players_called,
    text_field,
)
from mathpro.schools.models import Player
from tournaments.models import Standing


class StandingAdmin(SchoolAdminBase[Standing]):
    school_path = "tournament__school_id"
    lookups = {"classroom": "player__classroom"}
    fields = list_display = ("tournament", "rank", "player", "points", "score", "games", "wins")
    list_display_links = ["player"]
    list_select_related = ["tournament", "player"]
    ordering = ["-tournament__created_at", "position"]

    def find_by(self, request: HttpRequest) -> dict[str, forms.Field]:
        return {
            SEARCH: text_field("Pupil"),
            "classroom": id_field("Class", classroom_names(request)),
            "tournament": id_field("Tournament", tournament_names(request)),
        }

    def matching(self, request: HttpRequest, name: str, value: Any) -> Q:
        if name == SEARCH:
            return Q(player__in=players_called(value, in_scope(request, Player.objects.all())))
        return super().matching(request, name, value)

    def title_of(self, row: Standing) -> str:
        return f"{row.player} in {row.tournament}"

    def links(self, row: Standing) -> dict[str, str]:
        return history_links(player=row.player_id, tournament=row.tournament_id)
