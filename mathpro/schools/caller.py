"""Who is asking."""

from dataclasses import dataclass
from uuid import UUID

from mathpro.core.errors import Forbidden
from mathpro.schools.models import Role, Staff

PLAYER = "player"


@dataclass(frozen=True, slots=True)
class Caller:
    """A signed-in member of staff or pupil. `id` is the Staff's or the Player's."""

    id: UUID
    school_id: UUID
    role: str

    is_authenticated = True

    @classmethod
    def for_staff(cls, staff: Staff) -> "Caller":
        if staff.school_id is None:
            raise Forbidden("Operators belong to no school, and sign in at /admin/.")
        return cls(staff.id, staff.school_id, staff.role)

    @property
    def is_player(self) -> bool:
        return self.role == PLAYER

    @property
    def is_organiser(self) -> bool:
        return self.role == Role.ORGANISER

    def require_staff(self) -> None:
        if self.is_player:
            raise Forbidden("Only a teacher can do this.")

    def require_organiser(self) -> None:
        if not self.is_organiser:
            raise Forbidden("Only the school's organiser can do this.")
