"""The record of what staff did."""

from typing import Any
from uuid import UUID

from mathpro.schools.access import Caller
from mathpro.schools.models import AuditEntry


def record(
    caller: Caller, action: str, target: UUID | None, *, reason: str = "", **details: Any
) -> None:
    """Log a change, in the transaction that makes it. `details` must name no pupil."""
    if not caller.is_player:
        AuditEntry.objects.create(
            school_id=caller.school_id,
            staff_id=caller.id,
            action=action,
            target=target,
            reason=reason,
            details=details,
        )
