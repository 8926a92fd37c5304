"""Competitions. Each of their tournaments has its own buttons."""

from mathpro.schools.admin.base import ScopedAdmin
from mathpro.schools.admin.filters import DateRangeFilter
from tournaments.models import Competition


class CompetitionAdmin(ScopedAdmin[Competition]):
    list_display = ("name", "created_at", "best_of", "archived", "school")
    # Never show `board_key`, which opens the board to anyone.
    fields = [*list_display[1:], "division_names"]
    list_select_related = ["school"]
    ordering = ["-created_at"]
    list_filter = [DateRangeFilter]
    search_fields = ["name"]

    def division_names(self, row: Competition) -> str:
        return ", ".join(row.divisions.order_by("id").values_list("name", flat=True))
