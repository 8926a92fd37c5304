"""Tournaments, and the buttons that start, pause and end them."""

from collections.abc import Callable
from uuid import UUID

from django.contrib import admin
from django.http import HttpRequest

from games.rules import parse_rules
from mathpro.schools.access import Caller
from mathpro.schools.admin.base import Change, SchoolAdminBase, history_links, list_url
from mathpro.schools.admin.filters import DateRangeFilter, StatusFilter
from tournaments.models import Tournament, TournamentStatus
from tournaments.services import controls

Control = Callable[[Caller, UUID], object]

_ENDINGS: list[tuple[str, Control, str]] = [
    ("finish", controls.finish_tournament, "No further round starts. Games in progress play on."),
    ("cancel", controls.cancel_tournament, "This is for good, and voids the games in progress."),
]
_CONTROLS: dict[str, list[tuple[str, Control, str]]] = {
    TournamentStatus.DRAFT: [("start", controls.start_tournament, ""), _ENDINGS[1]],
    TournamentStatus.RUNNING: [("pause", controls.pause_tournament, ""), *_ENDINGS],
    TournamentStatus.PAUSED: [("resume", controls.resume_tournament, ""), *_ENDINGS],
}


class TournamentAdmin(SchoolAdminBase[Tournament]):
    list_display = ("name", "created_at", "played", "format", "status", "round", "school")
    # Not the board's key, which opens it, nor the seed, which foretells the draw.
    fields = [*list_display[1:], "table_size", "turn_seconds", "held_because", "made_by"]
    list_select_related = ["school"]
    ordering = ["-created_at"]
    list_filter = [DateRangeFilter, StatusFilter]
    search_fields = ["name"]

    @admin.display(description="game")
    def played(self, row: Tournament) -> str:
        return parse_rules(row.rules).describe()

    def round(self, row: Tournament) -> str:
        return f"{row.current_round} of {row.rounds}"

    def made_by(self, row: Tournament) -> str:
        return row.owner.username

    def links(self, row: Tournament) -> dict[str, str]:
        standings = list_url("tournaments_standing", tournament=row.id)
        return {"Standings": standings, **history_links(tournament=row.id)}

    def changes(self, request: HttpRequest, row: Tournament) -> list[Change]:
        def change(verb: str, control: Control, explanation: str) -> Change:
            title = f"{verb.capitalize()} the tournament"
            return Change(verb, title, lambda caller, _: control(caller, row.id), {}, explanation)

        return [change(*each) for each in _CONTROLS.get(row.status, [])]
