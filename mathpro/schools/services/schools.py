"""Adding a school with its first organiser, and naming it."""

import secrets

from django.contrib.auth import password_validation
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from mathpro.core.errors import Invalid
from mathpro.schools.caller import Caller
from mathpro.schools.models import Role, School, Staff
from mathpro.schools.services import audit
from mathpro.schools.services.codes import ALPHABET


def generate_password() -> str:
    """72 bits, and easy to copy from a terminal by eye."""
    return "-".join("".join(secrets.choice(ALPHABET) for _ in range(4)) for _ in range(4)).lower()


def set_password(staff: Staff, password: str, *, field: str = "password") -> None:
    """Check and hash a password, without saving. Hashing is slow: call it outside `atomic`."""
    try:
        password_validation.validate_password(password, staff)
    except ValidationError as error:
        raise Invalid({field: error.messages}) from None
    staff.set_password(password)


def create_school(*, name: str, username: str, password: str) -> Staff:
    """Add a school, and give its organiser."""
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
