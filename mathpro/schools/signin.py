"""Turning a password or a card's code into a caller."""

from django.contrib.auth import authenticate

from mathpro.core.errors import NotSignedIn
from mathpro.schools import codes
from mathpro.schools.caller import PLAYER, Caller
from mathpro.schools.models import Player, Staff


def check_password(*, username: str, password: str) -> Caller:
    staff = authenticate(username=username, password=password)
    if not isinstance(staff, Staff):
        raise NotSignedIn("That username and password do not match.", code="wrong_password")
    return Caller.for_staff(staff)


def check_code(*, code: str) -> Caller:
    found = Player.objects.filter(code_digest=codes.digest_of(code)).values_list("id", "school_id")
    for player_id, school_id in found:
        return Caller(player_id, school_id, PLAYER)
    raise NotSignedIn("That code is not right. Check your card and try again.", code="wrong_code")
