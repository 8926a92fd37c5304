"""Adding and changing a school's staff."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.db import IntegrityError, transaction

from mathpro.core.errors import Conflict, Invalid
from mathpro.schools import access, audit
from mathpro.schools.caller import Caller
from mathpro.schools.founding import set_password
from mathpro.schools.models import Role, Staff
from mathpro.schools.players import lock_school


def create_staff(
    caller: Caller, *, password: str, classrooms: Sequence[UUID] = (), **fields: Any
) -> Staff:
    member = Staff(school_id=caller.school_id, **{"role": Role.TEACHER, **fields})
    set_password(member, password)
    with _changing_staff(caller):
        member.save()
        _set_classrooms(caller, member, classrooms)
        audit.record(caller, "staff.create", member.id, role=member.role)
    return member


def update_staff(caller: Caller, member: Staff, **fields: Any) -> Staff:
    """A new password, or closing the account, also ends its sign-ins."""
    columns = fields.keys() - {"classrooms"}
    for name in columns - {"password"}:
        setattr(member, name, fields[name])
    if "password" in fields:
        set_password(member, fields["password"])
    with _changing_staff(caller):
        member.save(update_fields=columns)
        if not access.staff(caller).filter(role=Role.ORGANISER, is_active=True).exists():
            raise Conflict(
                "The school needs an organiser. Make someone else one first.", code="last_organiser"
            )
        if "classrooms" in fields:
            _set_classrooms(caller, member, fields["classrooms"])
        if "password" in fields or not member.is_active:
            member.tokens.all().delete()
        audit.record(caller, "staff.update", member.id, fields=sorted(fields), role=member.role)
    return member


@contextmanager
def _changing_staff(caller: Caller) -> Iterator[None]:
    """Holds the school's lock, so that two organisers cannot step down at once."""
    try:
        with transaction.atomic():
            lock_school(caller.school_id)
            yield
    except IntegrityError:
        raise Invalid({"username": ["Someone already has that username."]}) from None


def _set_classrooms(caller: Caller, member: Staff, ids: Sequence[UUID]) -> None:
    member.classrooms.set(access.pick(access.classrooms(caller), ids, field="classrooms"))
