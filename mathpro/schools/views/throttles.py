"""Limits on a runaway client. A school is one address, so they go by who is signed in."""

from typing import NamedTuple

from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from mathpro.core.allowances import Allowance
from mathpro.schools.access import Caller
from mathpro.schools.views.tokens import caller_of


class Throttle(NamedTuple):
    pupil: Allowance
    staff: Allowance

    def spend(self, caller: Caller) -> None:
        (self.pupil if caller.is_player else self.staff).spend(caller.id)


def throttle(what: str, *, pupil: tuple[int, float], staff: tuple[int, float]) -> Throttle:
    """For each kind of caller: how many at once, and then how many a second."""
    return Throttle(
        *(Allowance(what, burst=burst, per_second=rate) for burst, rate in (pupil, staff))
    )


REQUESTS = throttle("requests", pupil=(400, 30), staff=(5000, 150))
# A board has no token, and every device in a school may be showing it.
BOARD_READS = Allowance("requests from this address", burst=5000, per_second=300)


class RunawayThrottle(BaseThrottle):
    """Counts all reads, and what pupils send. Moves and sign-ins have limits of their own."""

    def allow_request(self, request: Request, view: object) -> bool:
        is_read = request.method in SAFE_METHODS
        if request.user is None:
            if is_read:
                BOARD_READS.spend(request.META["REMOTE_ADDR"])
        elif is_read or caller_of(request).is_player:
            REQUESTS.spend(caller_of(request))
        return True
