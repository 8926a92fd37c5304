"""The search form above each list."""

from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime, time
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from mathpro.core.serializers import MAX_NAME
from mathpro.schools.admin.scope import in_scope, is_operator
from mathpro.schools.models import Classroom, Player, School
from mathpro.schools.services.search import holds, words_of

SEARCH = "q"


class DayField(forms.DateField):
    """A date, read as that day at `time_of_day` in UTC."""

    widget = forms.DateInput(attrs={"type": "date"})
    default_validators = [MinValueValidator(date(1970, 1, 1)), MaxValueValidator(date(9000, 1, 1))]

    def __init__(self, label: str, time_of_day: time) -> None:
        super().__init__(label=label, required=False)
        self.time_of_day = time_of_day

    def clean(self, value: Any) -> datetime | None:
        day = super().clean(value)
        return datetime.combine(day, self.time_of_day, UTC) if day else None


def text_field(label: str) -> forms.CharField:
    return forms.CharField(label=label, required=False, max_length=MAX_NAME)


def choice_field(label: str, choices: Iterable[tuple[Any, str]]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=False, choices=[("", "Any"), *choices])


def id_field(label: str, names: dict[UUID, str]) -> forms.TypedChoiceField:
    choices = [("", "Any"), *names.items()]
    return forms.TypedChoiceField(
        label=label, required=False, choices=choices, coerce=UUID, empty_value=None
    )


class LinkField(forms.UUIDField):
    """An id that only a link from another page sets. `name_of` tells the reader what it is."""

    def __init__(self, name_of: Callable[[UUID], object] = str) -> None:
        super().__init__(required=False, widget=forms.HiddenInput)
        self.name_of = name_of


def day_fields() -> dict[str, forms.Field]:
    return {"since": DayField("From (UTC)", time.min), "until": DayField("To (UTC)", time.max)}


def classroom_names(request: HttpRequest) -> dict[UUID, str]:
    rows = in_scope(request, Classroom.objects.order_by("school__name", "name"))
    return {
        id: f"{name} ({school})" if is_operator(request) else name
        for id, name, school in rows.values_list("id", "name", "school__name")
    }


def players_called(text: str, among: QuerySet[Player]) -> QuerySet[Player]:
    """Each word is part of the name or alias, or is the student id or the class."""
    for word in words_of(text):
        named = holds(word, "first_name", "last_name", "alias")
        among = among.filter(named | Q(student_id=word) | Q(classroom__name__iexact=word))
    return among


class Finder(forms.Form):
    """Reads the given fields from the address. An operator may also choose a school."""

    def __init__(self, request: HttpRequest, fields: dict[str, forms.Field]) -> None:
        super().__init__(request.GET, label_suffix="")
        self.fields.update(fields)
        if is_operator(request):
            schools = dict(School.objects.order_by("name").values_list("id", "name"))
            self.fields["school"] = id_field("School", schools)

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value}

    def linked_to(self) -> list[object]:
        return [
            field.name_of(self.cleaned_data[name])
            for name, field in self.fields.items()
            if isinstance(field, LinkField) and self.cleaned_data.get(name)
        ]


class FinderFilter(admin.ListFilter):
    """Has a list obey its admin's `Finder`."""

    title = "search"

    def __init__(self, request: HttpRequest, params: Any, model: Any, model_admin: Any) -> None:
        super().__init__(request, params, model, model_admin)
        self.model_admin = model_admin
        self.form = Finder(request, model_admin.find_by(request))
        for name in self.form.fields:
            params.pop(name, None)

    def has_output(self) -> bool:
        return True

    def expected_parameters(self) -> list[str | None]:
        return list(self.form.fields)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if not self.form.is_valid():
            return queryset.none()
        for name, value in self.form.given().items():
            queryset = queryset.filter(self.model_admin.matching(request, name, value))
        return queryset
