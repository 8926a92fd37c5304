"""Adding a school with its first organiser, naming it, and choosing its address."""

from uuid import UUID

from django.db import IntegrityError, transaction

from mathpro.core.errors import Invalid
from mathpro.schools.access import Caller
from mathpro.schools.models import Role, School, Staff
from mathpro.schools.services import audit, cards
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


@transaction.atomic
def choose_origin(caller: Caller, *, origin: str | None) -> None:
    """Set the address on the school's cards. With None, the server works it out again."""
    if origin and cards.is_loopback(origin):
        reason = "That address means “this computer”, so it leads nowhere on a pupil's device."
        raise Invalid({"chosen_origin": [reason]})
    lock_school(caller.school_id)
    last = cards.last_choice(caller.school_id)
    if origin != last.origin:
        choice = cards.Choice(last.number + 1, origin, origin in cards.found_origins())
        audit.record(caller, cards.ORIGIN_CHOSEN, caller.school_id, **choice._asdict())


def lock_school(school_id: UUID) -> None:
    """Hold this, in a transaction, while choosing anything that is unique in a school."""
    School.objects.select_for_update(no_key=True).get(id=school_id)
