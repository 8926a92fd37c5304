"""Filters for `list_filter`.

Django's filters on fields would offer every school's rows as choices, and would rename the
parameters that links and bookmarks use (`?classroom=` would be `?classroom__id__exact=`).
"""

from collections.abc import Iterator
from datetime import date, datetime, time
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from mathpro.schools.admin.scope import classroom_choices, school_choices


class ChoiceFilter(admin.SimpleListFilter):
    """Filters by the model's field called `parameter_name`, and offers that field's choices."""

    parameter_name: str

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[Any, str]]:
        return list(model_admin.opts.get_field(self.parameter_name).choices)

    def clean(self) -> Any:
        return forms.ChoiceField(choices=self.lookup_choices).clean(self.value())

    def condition(self, value: Any) -> Q:
        return Q((self.parameter_name, value))

    def has_output(self) -> bool:
        # Django skips a filter that has no choices, and would then list every row.
        return bool(self.lookup_choices or self.value())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        try:
            return queryset.filter(self.condition(self.clean())) if self.value() else queryset
        except ValidationError as error:
            messages.error(request, f"{str(self.title).capitalize()}: {error.messages[0]}")
            return queryset.none()


class IdFilter(ChoiceFilter):
    """Filters by an id that a link from another page gives. That id is its only choice."""

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[Any, str]]:
        try:
            return [(self.value(), self.label(self.clean()))]
        except ValidationError:
            return []

    def clean(self) -> Any:
        return forms.UUIDField().clean(self.value())

    def label(self, id: UUID) -> str:
        return str(id)


class StatusFilter(ChoiceFilter):
    title = parameter_name = "status"


class ClassroomFilter(ChoiceFilter):
    title = "class"
    parameter_name = "classroom"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[Any, str]]:
        return classroom_choices(request)


class SchoolFilter(ChoiceFilter):
    title = parameter_name = "school"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[Any, str]]:
        self.school_path = model_admin.school_path
        return school_choices()

    def condition(self, value: Any) -> Q:
        return Q((self.school_path, value))


class DayField(forms.DateField):
    """A date, read as that day at `time_of_day` in the page's time zone."""

    widget = forms.DateInput(attrs={"type": "date"})
    default_validators = [MinValueValidator(date(1970, 1, 1)), MaxValueValidator(date(9000, 1, 1))]

    def __init__(self, label: str, time_of_day: time) -> None:
        super().__init__(label=label, label_suffix="", required=False)
        self.time_of_day = time_of_day

    def clean(self, value: Any) -> datetime | None:
        day = super().clean(value)
        return (
            datetime.combine(day, self.time_of_day, timezone.get_current_timezone())
            if day
            else None
        )


class DateRangeForm(forms.Form):
    since = DayField("From", time.min)
    until = DayField("To", time.max)


class DateRangeFilter(admin.ListFilter):
    """Keeps rows from one day to another. Django's own date filter offers only fixed spans."""

    title = "date"
    template = "admin/school/date_range_filter.html"
    column = "created_at"

    def __init__(self, request: HttpRequest, params: Any, model: Any, model_admin: Any) -> None:
        super().__init__(request, params, model, model_admin)
        self.form = DateRangeForm(request.GET)
        for name in self.form.fields:
            params.pop(name, None)

    def has_output(self) -> bool:
        return True

    def expected_parameters(self) -> list[str | None]:
        return list(self.form.fields)

    def choices(self, changelist: Any) -> Iterator[Any]:
        """The address's other parameters, which the template's form sends along with the dates."""
        return (pair for pair in changelist.params.items() if pair[0] not in self.form.fields)

    def since_condition(self, since: datetime) -> Q:
        return Q((f"{self.column}__gte", since))

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if not self.form.is_valid():
            return queryset.none()
        if since := self.form.cleaned_data["since"]:
            queryset = queryset.filter(self.since_condition(since))
        if until := self.form.cleaned_data["until"]:
            queryset = queryset.filter(Q((f"{self.column}__lte", until)))
        return queryset
