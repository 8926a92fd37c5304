"""Adding a school with its first organiser, and naming it."""

from uuid import UUID

from django.db import IntegrityError, transaction

from mathpro.core.errors import Invalid
from mathpro.schools.access import Caller
from mathpro.schools.models import Role, School, Staff
from mathpro.schools.services import audit
from mathpro.schools.services.passwords import set_password


def create_school(*, name: str, username: str, password: str) -> Staff:
    """Add a school and its first organiser, and return the organiser."""
    organiser = Staff(username=username, role=Role.ORGANISER)
    set_password(organiser, password)
    try:
        with transaction.atomic():
            organiser.school = School.objects.create(name=name)
            organiser.save()
    except IntegrityError:
        raise Invalid({"username": ["Someone already has that username."]}) from None
    return organiser


@transaction.atomic
def rename_school(caller: Caller, *, name: str) -> None:
    School.objects.filter(id=caller.school_id).update(name=name)
    audit.record(caller, "school.update", caller.school_id)


def lock_school(school_id: UUID) -> None:
    """Hold this, in a transaction, while choosing anything that is unique in a school."""
    School.objects.select_for_update(no_key=True).get(id=school_id)
