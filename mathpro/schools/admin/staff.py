"""Members of staff. No page shows a token or a password's hash."""

from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest

from mathpro.schools.access import Caller
from mathpro.schools.admin.base import Change, SchoolAdminBase
from mathpro.schools.admin.filters import ChoiceFilter
from mathpro.schools.admin.players import classrooms_of
from mathpro.schools.admin.scope import is_operator
from mathpro.schools.models import Role, Staff
from mathpro.schools.serializers.staff import StaffSerializer
from mathpro.schools.services import staff


def password_field() -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password"})
    return forms.CharField(strip=False, widget=widget)


class RoleFilter(ChoiceFilter):
    title = parameter_name = "role"


class StaffAdmin(SchoolAdminBase[Staff]):
    list_display = ("username", "role", "is_active", "school")
    fields = [*list_display, "classrooms"]
    list_select_related = ["school"]
    ordering = ["username"]
    list_filter = [RoleFilter]
    search_fields = ["username"]
    search_help_text = "Username"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Staff]:
        rows = super().get_queryset(request)
        return rows if is_operator(request) else rows.filter(is_superuser=False)

    def changes(self, request: HttpRequest, row: Staff) -> list[Change]:
        def edit(caller: Caller, data: dict[str, Any]) -> None:
            staff.update_staff(caller, row, **StaffSerializer.read(data, partial=True))

        if row.is_superuser:
            return []
        fields: dict[str, forms.Field] = {
            "username": forms.CharField(initial=row.username),
            "role": forms.ChoiceField(choices=Role.choices, initial=row.role),
            "classrooms": forms.MultipleChoiceField(
                choices=classrooms_of(row),
                initial=list(row.classrooms.values_list("id", flat=True)),
                required=False,
                widget=forms.CheckboxSelectMultiple,
            ),
            "is_active": forms.BooleanField(initial=row.is_active, required=False),
        }
        return [
            Change("edit", "Edit", edit, fields),
            Change(
                "password",
                "Set a password",
                edit,
                {"password": password_field()},
                "This signs the account out everywhere.",
            ),
        ]
