"""The audit log."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from mathpro.schools.admin.base import SchoolAdminBase
from mathpro.schools.admin.search import SEARCH, LinkField, day_fields, text_field
from mathpro.schools.models import AuditEntry

# The page that shows an entry's target, by the first word of its action.
_TARGETS = {
    "card": "schools_player",
    "player": "schools_player",
    "classroom": "schools_classroom",
    "staff": "schools_staff",
    "game": "games_game",
    "tournament": "tournaments_tournament",
}


class AuditAdmin(SchoolAdminBase[AuditEntry]):
    lookups = {"since": "at__gte", "until": "at__lte"}
    list_display = ("at", "who", "action", "about", "reason", "school")
    fields = [*list_display, "details"]
    list_select_related = ["staff", "school"]
    ordering = ["-at"]

    def find_by(self, request: HttpRequest) -> dict[str, forms.Field]:
        return {SEARCH: text_field("Who, action or reason"), "target": LinkField(), **day_fields()}

    def matching(self, request: HttpRequest, name: str, value: Any) -> Q:
        if name != SEARCH:
            return super().matching(request, name, value)
        words = Q(action__icontains=value) | Q(reason__icontains=value)
        return words | Q(staff__username__icontains=value)

    def title_of(self, row: AuditEntry) -> str:
        return row.action

    @admin.display(ordering="staff__username")
    def who(self, row: AuditEntry) -> str:
        return row.staff.username if row.staff else "the command line"

    def about(self, row: AuditEntry) -> str:
        page = _TARGETS.get(row.action.partition(".")[0])
        target = row.target
        if not (target and page) or row.action.endswith(".delete"):
            return str(target or "")
        url = reverse(f"admin:{page}_change", args=[target])
        return format_html('<a href="{}">{} {}</a>', url, page.partition("_")[2], str(target)[:8])
