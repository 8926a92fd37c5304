"""What someone in /admin/ may see: an organiser their own school, an operator every school."""

from typing import Any, TypeVar, cast
from uuid import UUID

from django.db.models import Model, QuerySet
from django.http import HttpRequest

from mathpro.schools.access import Caller
from mathpro.schools.models import Classroom, Role, School, Staff

M = TypeVar("M", bound=Model)


def signed_in(request: HttpRequest) -> Staff:
    return cast(Staff, request.user)


def is_operator(request: HttpRequest) -> bool:
    return signed_in(request).is_superuser


def in_scope(request: HttpRequest, rows: QuerySet[M], path: str = "school_id") -> QuerySet[M]:
    """The rows that the user may see. `path` is the lookup from a row to its school's id."""
    own: dict[str, Any] = {path: signed_in(request).school_id}
    return rows if is_operator(request) else rows.filter(**own)


def choices_in_scope(request: HttpRequest, rows: QuerySet[Any]) -> list[tuple[UUID, str]]:
    """The id and name of each row in scope. An operator is also told whose school it is in."""
    return [
        (id, f"{name} ({school})" if is_operator(request) else name)
        for id, name, school in in_scope(request, rows).values_list("id", "name", "school__name")
    ]


def classroom_choices(request: HttpRequest) -> list[tuple[UUID, str]]:
    return choices_in_scope(request, Classroom.objects.order_by("school__name", "name"))


def school_choices() -> list[tuple[UUID, str]]:
    """Every school. Offer these only to an operator."""
    return list(School.objects.order_by("name").values_list("id", "name"))


def caller_in(request: HttpRequest, school_id: UUID) -> Caller:
    """The user as a service's caller. An operator acts as an organiser of the given school."""
    staff = signed_in(request)
    if is_operator(request):
        return Caller(staff.id, school_id, Role.ORGANISER)
    return Caller.for_staff(staff)
