"""Pupils and bots. No page shows a card's code or a token."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html_join

from mathpro.schools.access import Caller
from mathpro.schools.admin.base import Change, SchoolAdminBase, history_links
from mathpro.schools.admin.filters import ClassroomFilter
from mathpro.schools.admin.search import NAME_FIELDS, find_players
from mathpro.schools.models import Classroom, Player, Staff
from mathpro.schools.serializers.players import PlayerSerializer
from mathpro.schools.services import players


def pupil_fields(player: Player) -> dict[str, forms.Field]:
    return {
        name: forms.CharField(initial=getattr(player, name), required=name == "first_name")
        for name in ("first_name", "last_name", "student_id")
    }


def classrooms_of(row: Player | Staff) -> list[tuple[Any, str]]:
    rows = Classroom.objects.filter(school=row.school_id).order_by("name")
    return list(rows.values_list("id", "name"))


class PlayerAdmin(SchoolAdminBase[Player]):
    _about = ("classroom", "alias", "student_id", "bot")
    list_display = ["full_name", *_about, "look_up", "school"]
    fields = ["first_name", "last_name", *_about, "signed_in", "school"]
    list_select_related = ["classroom", "school"]
    ordering = ["first_name", "last_name"]
    list_filter = [ClassroomFilter]
    search_fields = NAME_FIELDS
    search_help_text = "Name, alias or student id"

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        if search_term:
            queryset = queryset.filter(id__in=find_players(request, search_term))
        return queryset, False

    @admin.display(description="name", ordering="first_name")
    def full_name(self, row: Player) -> str:
        return row.name

    def look_up(self, row: Player) -> str:
        links = ((url, title) for title, url in self.links(row).items())
        return format_html_join(" · ", '<a href="{}">{}</a>', links)

    @admin.display(description="open sign-ins")
    def signed_in(self, row: Player) -> int:
        return row.tokens.filter(expires_at__gt=timezone.now()).count()

    def links(self, row: Player) -> dict[str, str]:
        return history_links(player=row.id)

    def changes(self, request: HttpRequest, row: Player) -> list[Change]:
        def edit(caller: Caller, data: dict[str, Any]) -> None:
            given = data | {"classroom": data["classroom"] or None}
            players.update_player(caller, row, **PlayerSerializer.read(given))

        if row.erased_at:
            return []
        classroom = forms.ChoiceField(
            choices=[("", "None"), *classrooms_of(row)], initial=row.classroom_id, required=False
        )
        new_card = Change(
            "new-card",
            "Issue a new card",
            lambda caller, _: players.reissue_card(caller, row),
            {},
            "The old card stops working, and everyone who signed in with it is signed out. Print "
            "the new one from the class's cards.",
        )
        editing = Change("edit", "Edit", edit, pupil_fields(row) | {"classroom": classroom})
        return [editing] if row.bot else [editing, new_card]
