"""Filters for the lists inside a tournament, whose rows come from `with_entries`."""

from typing import Any

import django_filters
from django.db.models import QuerySet
from django_filters.utils import translate_validation
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from tournaments.models import EntrantStatus

BY_CLASS = [
    OpenApiParameter("classroom", {"type": "string", "format": "uuid"}),
    OpenApiParameter("year", str),
]
BY_STATUS = OpenApiParameter("status", str, enum=EntrantStatus.values)


class ClassFilter(django_filters.FilterSet):  # type: ignore[misc]
    classroom = django_filters.UUIDFilter("class_id")
    year = django_filters.CharFilter("class_year")

    @classmethod
    def narrow(cls, rows: QuerySet[Any], request: Request) -> Any:
        filters = cls(request.query_params, rows)
        if not filters.is_valid():
            raise translate_validation(filters.errors)
        return filters.qs


class EntrantFilter(ClassFilter):
    status = django_filters.ChoiceFilter("status_now", choices=EntrantStatus.choices)
