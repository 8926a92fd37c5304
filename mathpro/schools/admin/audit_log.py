"""The audit log."""

from django.contrib import admin
from django.urls import reverse
from django.utils.html import format_html

from mathpro.schools.admin.base import ScopedAdmin
from mathpro.schools.admin.filters import DateRangeFilter, IdFilter
from mathpro.schools.models import AuditEntry

# The first word of an action, such as `card` in `card.reissue`, says which page shows its target.
_TARGETS = {
    "card": "schools_player",
    "player": "schools_player",
    "classroom": "schools_classroom",
    "school": "schools_school",
    "staff": "schools_staff",
    "game": "games_game",
    "competition": "tournaments_competition",
    "tournament": "tournaments_tournament",
}


class TargetFilter(IdFilter):
    title = parameter_name = "target"


class EntryDateFilter(DateRangeFilter):
    column = "at"


class AuditAdmin(ScopedAdmin[AuditEntry]):
    list_display = ("at", "who", "action", "about", "reason", "school")
    fields = [*list_display, "details"]
    list_select_related = ["staff", "school"]
    ordering = ["-at"]
    list_filter = [TargetFilter, EntryDateFilter]
    search_fields = ["staff__username", "api_key_name", "action", "reason"]
    search_help_text = "Who, action or reason"

    def get_title(self, row: AuditEntry) -> str:
        return row.action

    @admin.display(ordering="staff__username")
    def who(self, row: AuditEntry) -> str:
        if row.api_key:
            return f"{row.staff}, by the key “{row.api_key_name}”"
        return row.staff.username if row.staff else "the command line"

    def about(self, row: AuditEntry) -> str:
        page = _TARGETS.get(row.action.partition(".")[0])
        target = row.target
        if not (target and page) or row.action.endswith(".delete"):
            return str(target or "")
        url = reverse(f"admin:{page}_change", args=[target])
        return format_html('<a href="{}">{} {}</a>', url, page.partition("_")[2], str(target)[:8])
