"""Tournaments in /admin/, and the history's pages with what only this app knows."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest

from games.history.admin.base import tournament_names
from games.rules import parse_rules
from mathpro.schools.access import Caller
from mathpro.schools.admin.base import Change, SchoolAdminBase, history_links, list_url
from mathpro.schools.admin.scope import in_scope
from mathpro.schools.admin.search import (
    SEARCH,
    choice_field,
    classroom_names,
    day_fields,
    id_field,
    players_called,
    text_field,
)
from mathpro.schools.models import Player
from tournaments.models import Standing, Tournament, TournamentStatus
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


@admin.register(Tournament)
class TournamentAdmin(SchoolAdminBase[Tournament]):
    lookups = {SEARCH: "name__icontains", "since": "created_at__gte", "until": "created_at__lte"}
    list_display = ("name", "created_at", "played", "format", "status", "round", "school")
    # Not the board's key, which opens it, nor the seed, which foretells the draw.
    fields = [*list_display[1:], "table_size", "turn_seconds", "held_because", "made_by"]
    list_select_related = ["school"]
    ordering = ["-created_at"]

    def find_by(self, request: HttpRequest) -> dict[str, forms.Field]:
        status = choice_field("Status", TournamentStatus.choices)
        return {SEARCH: text_field("Name"), **day_fields(), "status": status}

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


@admin.register(Standing)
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
