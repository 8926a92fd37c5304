"""Schools, classrooms and the audit log."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html

from mathpro.schools.access import Caller
from mathpro.schools.admin.base import Change, SchoolAdminBase, history_links, list_url
from mathpro.schools.admin.people import password_field, pupil_fields
from mathpro.schools.admin.scope import is_operator
from mathpro.schools.admin.search import SEARCH, LinkField, day_fields, text_field
from mathpro.schools.models import AuditEntry, Classroom, Player, Role, School
from mathpro.schools.serializers.classrooms import ClassroomSerializer
from mathpro.schools.serializers.players import PlayerSerializer
from mathpro.schools.serializers.schools import NewSchoolSerializer
from mathpro.schools.serializers.staff import StaffSerializer
from mathpro.schools.services import classrooms, players, staff
from mathpro.schools.services.schools import create_school

# The page that shows an entry's target, by the first word of its action.
_TARGETS = {
    "card": "schools_player",
    "player": "schools_player",
    "classroom": "schools_classroom",
    "staff": "schools_staff",
    "game": "games_game",
    "tournament": "tournaments_tournament",
}


def _classroom_fields(classroom: Classroom) -> dict[str, forms.Field]:
    return {
        "name": forms.CharField(initial=classroom.name),
        "year": forms.CharField(initial=classroom.year, required=False),
    }


class SchoolAdmin(SchoolAdminBase[School]):
    school_path = "id"
    lookups = {SEARCH: "name__icontains"}
    fields = list_display = ("name", "created_at")
    ordering = ["name"]

    def find_by(self, request: HttpRequest) -> dict[str, forms.Field]:
        return {SEARCH: text_field("Name")}

    def changes(self, request: HttpRequest, row: School) -> list[Change]:
        return [
            Change(
                "add-classroom",
                "Add a classroom",
                lambda caller, data: classrooms.create_classroom(
                    caller, **ClassroomSerializer.read(data)
                ),
                _classroom_fields(Classroom()),
            ),
            Change(
                "add-staff",
                "Add a member of staff",
                lambda caller, data: staff.create_staff(caller, **StaffSerializer.read(data)),
                {
                    "username": forms.CharField(),
                    "password": password_field(),
                    "role": forms.ChoiceField(choices=Role.choices, initial=Role.TEACHER),
                },
            ),
        ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_module_permission(request) and is_operator(request)

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        fields: dict[str, forms.Field] = {
            "name": forms.CharField(),
            "username": forms.CharField(label="Organiser's username"),
            "password": password_field(),
        }

        def found(data: dict[str, Any]) -> None:
            names = NewSchoolSerializer.read({"name": data["name"], "username": data["username"]})
            create_school(**names, password=data["password"])

        return self.ask(request, "Add a school", fields, found, list_url("schools_school"))


class ClassroomAdmin(SchoolAdminBase[Classroom]):
    lookups = {SEARCH: "name__icontains"}
    fields = list_display = ("name", "year", "pupils", "school")
    list_select_related = ["school"]
    ordering = ["school__name", "name"]

    def find_by(self, request: HttpRequest) -> dict[str, forms.Field]:
        return {SEARCH: text_field("Name"), "year": text_field("Year")}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Classroom]:
        return super().get_queryset(request).annotate(size=Count("players"))

    @admin.display(ordering="size")
    def pupils(self, row: Any) -> str:
        url = list_url("schools_player", classroom=row.id)
        return format_html('<a href="{}">{}</a>', url, row.size)

    def links(self, row: Classroom) -> dict[str, str]:
        return history_links(classroom=row.id)

    def changes(self, request: HttpRequest, row: Classroom) -> list[Change]:
        def edit(caller: Caller, data: dict[str, Any]) -> None:
            classrooms.update_classroom(caller, row, **ClassroomSerializer.read(data))

        def add_pupil(caller: Caller, data: dict[str, Any]) -> None:
            players.create_player(caller, **PlayerSerializer.read(data), classroom_id=row.id)

        return [
            Change("edit", "Edit", edit, _classroom_fields(row)),
            Change("add-pupil", "Add a pupil", add_pupil, pupil_fields(Player())),
            Change(
                "sign-out",
                "Sign everyone out",
                lambda caller, _: classrooms.sign_out_classroom(caller, row),
                {},
                "Every pupil of this classroom is signed out. Their cards still work.",
            ),
        ]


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
