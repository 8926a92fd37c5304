"""Pupils' sign-ins, each with the games that it moved in."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import localize
from django.utils.html import format_html_join
from django.utils.safestring import mark_safe

from games.history.admin.filters import PlayerFilter
from games.history.admin.rolls import move_url
from games.history.serializers.sign_ins import SignInShape
from mathpro.core import timekeeper
from mathpro.schools.admin.base import ScopedAdmin, list_url
from mathpro.schools.admin.filters import DateRangeFilter
from mathpro.schools.admin.search import NAME_FIELDS, ShortSearchChangeList, find_players
from mathpro.schools.models import SignIn


class StartFilter(DateRangeFilter):
    column = "started_at"


class SignInList(ShortSearchChangeList):
    def get_results(self, request: HttpRequest) -> None:
        """Finds the whole page's moves in one query."""
        super().get_results(request)
        rows = list(self.result_list)
        for row, shown in zip(rows, SignInShape.each_of(rows), strict=True):
            row.shown = shown


class SignInAdmin(ScopedAdmin[SignIn]):
    school_path = "player__school_id"
    fields = list_display = ("player", "number", "started_at", "ended", "moves_made")
    list_select_related = ["player"]
    ordering = ["-started_at"]
    list_filter = [PlayerFilter, StartFilter]
    search_fields = [f"player__{name}" for name in NAME_FIELDS]
    search_help_text = "Pupil or class"

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[SignInList]:
        return SignInList

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[SignIn], search_term: str
    ) -> tuple[QuerySet[SignIn], bool]:
        if search_term:
            queryset = queryset.filter(player__in=find_players(request, search_term))
        return queryset, False

    def ended(self, row: SignIn) -> str:
        end = row.end_as_of(timekeeper.now())
        return localize(timezone.localtime(end)) if end else "Still open"

    def moves_made(self, row: SignIn) -> str:
        shown = getattr(row, "shown", None) or SignInShape.each_of([row])[0]
        links = (
            (move_url(each.game, each.moves[0]), len(each.moves), str(each.game)[:8])
            for each in shown.games
        )
        return (
            format_html_join(mark_safe("<br>"), '<a href="{}">{} in game {}</a>', links) or "None"
        )

    def get_title(self, row: SignIn) -> str:
        return f"{row.player}: {row}"

    def get_links(self, row: SignIn) -> dict[str, str]:
        return {
            "The pupil": reverse("admin:schools_player_change", args=[row.player_id]),
            "All their sign-ins": list_url("schools_signin", player=row.player_id),
        }
