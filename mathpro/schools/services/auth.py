"""Turning a password or a card's code into a token, and changing a password."""

from django.contrib.auth import authenticate
from django.db import transaction
from django.http import HttpRequest

from mathpro.core import jobs
from mathpro.core.errors import FieldError, Invalid, NotSignedIn
from mathpro.schools.access import Caller
from mathpro.schools.models import PLAYER, Player, Staff
from mathpro.schools.services import audit, codes, limits
from mathpro.schools.services.passwords import set_password
from mathpro.schools.services.renewals import SignedIn, sign_in


def sign_in_staff(
    request: HttpRequest, *, username: str, password: str, remember: bool = False
) -> SignedIn:
    staff = authenticate(request, username=username, password=password)
    if isinstance(staff, Staff):
        caller = Caller.for_staff(staff)
        with transaction.atomic():
            if _lock_if_unchanged(staff, staff.password):
                # Beat tidies at start-up and hourly, but a laptop is often awake for less.
                jobs.enqueue("mathpro.schools.tasks.tidy")
                return sign_in(caller, remember=remember)
    raise NotSignedIn("That username and password do not match.", code="wrong_password")


def sign_in_pupil(request: HttpRequest, *, code: str, remember: bool = False) -> SignedIn:
    """A right code is never throttled.

    Codes are too long to guess, and one child's typing must not lock out the school.
    """
    holder = Player.objects.filter(code_digest=codes.digest_of(code))
    if holder.exists():
        with transaction.atomic():
            # The row's lock keeps a token from outliving a card that is being reissued, or a
            # pupil who is leaving.
            for pupil in holder.select_for_update(no_key=True).only("school_id", "left_at"):
                if pupil.left_at:
                    raise NotSignedIn(
                        "This card is not in use any more. Ask your teacher.", code="player_left"
                    )
                caller = Caller(pupil.id, pupil.school_id, PLAYER)
                return sign_in(caller, remember=remember)
    limit = limits.wrong_codes(request.META.get("REMOTE_ADDR", ""))
    limit.check()
    limit.settle(failed=True)
    raise NotSignedIn("That code is not right. Check your card and try again.", code="wrong_code")


def change_password(
    request: HttpRequest, caller: Caller, *, old_password: str, new_password: str, keep_token: str
) -> None:
    """End every sign-in of the account but the one whose digest is `keep_token`."""
    fault = FieldError("old_password", "wrong_password", "That is not your present password.")
    wrong = Invalid.among([fault], code="wrong_password")
    username = Staff.objects.values_list("username", flat=True).get(id=caller.id)
    staff = authenticate(request, username=username, password=old_password)
    if not isinstance(staff, Staff):
        raise wrong
    old_hash = staff.password
    set_password(staff, new_password, field="new_password")
    with transaction.atomic():
        if not _lock_if_unchanged(staff, old_hash):
            raise wrong
        staff.save(update_fields=["password"], keep_token=keep_token)
        audit.record(caller, "staff.password", staff.id)


def _lock_if_unchanged(staff: Staff, password_hash: str) -> bool:
    """Lock the account, unless it was closed or given a new password during the slow hashing."""
    same = Staff.objects.filter(id=staff.id, password=password_hash, is_active=True)
    return bool(same.select_for_update(no_key=True))
