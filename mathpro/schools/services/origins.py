"""The address at which pupils reach the server, as their cards carry it."""

import ipaddress
import json
import os
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.http.request import split_domain_port

from mathpro.core import hosts
from mathpro.core.errors import Invalid
from mathpro.schools.access import Caller
from mathpro.schools.models import School
from mathpro.schools.services import audit

FOUND_ORIGINS = "MATHPRO_FOUND_ORIGINS"
"""The environment variable in which `serve` leaves this machine's network addresses."""


ONLY_HERE = (
    "This address and its QR codes work on this computer only. For pupils' own devices, start the "
    "server with “serve --host 0.0.0.0” and print the cards again. The codes will stay the same."
)


GONE = (
    "The server no longer has this address. It may be on another network, or have been started "
    "without “--host 0.0.0.0”. The organiser can choose another address."
)


UNKNOWN_NAME = "The server does not answer to this name until it is added to MATHPRO_ALLOWED_HOSTS."


class PupilsAddress(NamedTuple):
    origin: str
    warning: str


def is_loopback(origin: str) -> bool:
    """Whether the address means "this computer", and so leads nowhere on a pupil's device."""
    host = _host_of(origin)
    try:
        address = ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def found_origins() -> dict[str, str]:
    """The network addresses that `serve` found, likeliest first, each with its adapter's name."""
    return dict(json.loads(os.environ.get(FOUND_ORIGINS, "{}")))


def address_for_pupils(request: HttpRequest, school: School, *, given: str = "") -> PupilsAddress:
    """The address to print on cards: the one given, else the organiser's, else our best guess."""
    if school.chosen_origin and not given:
        return PupilsAddress(school.chosen_origin, _warning_about(school.chosen_origin, school))
    origin = given or f"{request.scheme}://{request.get_host()}"
    if is_loopback(origin) and not given:
        origin = settings.NETWORK_ORIGIN or origin
    return PupilsAddress(origin, ONLY_HERE if is_loopback(origin) else "")


@transaction.atomic
def choose_origin(caller: Caller, *, origin: str | None) -> None:
    """Set the address on the school's cards. With None, the server works it out again."""
    if origin and is_loopback(origin):
        reason = "That address means “this computer”, so it leads nowhere on a pupil's device."
        raise Invalid("chosen_origin", "invalid", reason)
    school = School.objects.filter(id=caller.school_id).exclude(chosen_origin=origin)
    if school.update(chosen_origin=origin, origin_was_found=origin in found_origins()):
        audit.record(caller, "school.origin", caller.school_id, origin=origin)


def _warning_about(chosen: str, school: School) -> str:
    if school.origin_was_found and chosen not in found_origins():
        return GONE
    is_served = chosen in settings.CORS_ALLOWED_ORIGINS or hosts.is_ours(_host_of(chosen))
    return "" if is_served else UNKNOWN_NAME


def _host_of(origin: str) -> str:
    return split_domain_port(origin.partition("://")[2])[0]
