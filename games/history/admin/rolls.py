"""The pages of rolls and of fairness, which take the same search."""

from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse

from games.history.admin.charts import chart_faces
from games.history.admin.filters import HistoryAdmin
from games.history.admin.games import MOVES_PER_PAGE
from games.history.admin.move_log import OUTCOME_WORDS
from games.history.services.cursors import turn_page
from games.history.services.fairness import judge_fairness
from games.history.services.rolls import download_rolls
from games.history.services.search import Search
from games.models import OUTCOME_CHOICES, Roll
from mathpro.core.errors import Invalid
from mathpro.schools.admin.scope import caller_in, in_scope, is_operator, signed_in
from mathpro.schools.admin.search import (
    SEARCH,
    Finder,
    LinkField,
    choice_field,
    players_called,
    text_field,
)
from mathpro.schools.models import Player

NAMESAKES_SHOWN = 20


class RollAdmin(HistoryAdmin[Roll]):
    def find_by(self, request: HttpRequest) -> dict[str, forms.Field]:
        return {
            SEARCH: text_field("Pupil"),
            "game": LinkField(lambda id: f"game {id}"),
            **self.shared_fields(request),
            "outcome": choice_field("Outcome", OUTCOME_CHOICES),
        }

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self._fairness_view)
        return [path("fairness/", view, name="fairness"), *super().get_urls()]

    def show_row(self, request: HttpRequest, row: Roll) -> HttpResponse:
        return redirect(_move_url(row.game_id, row.move.number))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        search, context = self._read_search(request)
        if search and request.GET.get("format") == "csv":
            return download_rolls(search)
        if search:
            try:
                context |= turn_page(search, request, self.list_per_page)
            except Invalid:
                return redirect("admin:games_roll_changelist")
            context["results"] = [
                vars(roll)
                | {"url": _move_url(roll.game, roll.move), "said": OUTCOME_WORDS[roll.outcome]}
                for roll in context["results"]
            ]
        return self.page(request, "history/rolls.html", title="Rolls", **context)

    def _fairness_view(self, request: HttpRequest) -> HttpResponse:
        search, context = self._read_search(request)
        if search:
            fairness = judge_fairness(search)
            context |= vars(fairness)
            thrown = [level for level in fairness.levels if level.dice]
            context["levels"] = [vars(level) | {"chart": chart_faces(level)} for level in thrown]
        title = "Are the dice fair?"
        return self.page(request, "history/fairness.html", title=title, is_fairness=True, **context)

    def _read_search(self, request: HttpRequest) -> tuple[Search | None, dict[str, Any]]:
        """No search, if the form has errors or the name does not pick out one pupil."""
        form = Finder(request, self.find_by(request))
        if not form.is_valid():
            return None, {"form": form}
        given = form.given()
        school_id = given.pop("school", None)
        if name := given.pop(SEARCH, None):
            found = list(_pupils(request, name, school_id, given.get("classroom")))
            if len(found) != 1:
                return None, {"form": form, "name": name, "namesakes": found}
            given["player"] = form.cleaned_data["player"] = found[0].id
        school_id = school_id if is_operator(request) else signed_in(request).school_id
        caller = caller_in(request, school_id) if school_id else None
        return Search(caller, **given), {"form": form, "is_searched": True}


def _pupils(request: HttpRequest, name: str, school: Any, classroom: Any) -> QuerySet[Player]:
    among = in_scope(request, Player.objects.select_related("classroom"))
    if school:
        among = among.filter(school=school)
    if classroom:
        among = among.filter(classroom=classroom)
    return players_called(name, among).order_by("first_name", "last_name")[:NAMESAKES_SHOWN]


def _move_url(game_id: object, number: int) -> str:
    page = (number - 1) // MOVES_PER_PAGE + 1
    return f"{reverse('admin:games_game_change', args=[game_id])}?page={page}#move-{number}"
