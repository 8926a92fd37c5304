"""A classroom's login cards, and the address that they carry."""

import ipaddress
import json
import os
import socket
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

import segno
from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host

from mathpro.schools.models import AuditEntry, Classroom, Player
from mathpro.schools.serializers.cards import LoginCardShape
from mathpro.schools.serializers.players import PlayerNameShape
from mathpro.schools.services import codes

FOUND_ORIGINS = "MATHPRO_FOUND_ORIGINS"
"""The environment variable in which `serve` leaves this machine's network addresses."""
ORIGIN_CHOSEN = "school.origin"
"""The audit log's action for an organiser's choice of address."""

ONLY_HERE = (
    "This address and its QR codes work on this computer only. For pupils' own devices, start the "
    "server with “serve --host 0.0.0.0” and print the cards again. The codes will stay the same."
)
GONE = (
    "The server no longer has this address. It may be on another network, or have been started "
    "without “--host 0.0.0.0”. The organiser can choose another address."
)
UNKNOWN_NAME = "The server does not answer to this name until it is added to MATHPRO_ALLOWED_HOSTS."


class Choice(NamedTuple):
    """An organiser's choice of address, as the details of its entry in the audit log."""

    number: int = 0
    """Counts a school's choices. Their times cannot order them, as a clock may be set back."""
    origin: str | None = None
    was_found: bool = False
    """Whether it was one of the server's own addresses, so that its loss can be noticed."""


class PupilsAddress(NamedTuple):
    origin: str
    is_chosen: bool
    warning: str


def card_holders(classroom: Classroom) -> QuerySet[Player]:
    return classroom.players.filter(bot=None).order_by("first_name", "last_name", "id")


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


def last_choice(school_id: UUID) -> Choice:
    """The audit log is kept for good and read by every process, so the choice is kept there."""
    entries = AuditEntry.objects.filter(school_id=school_id, action=ORIGIN_CHOSEN)
    choices = [Choice(**details) for details in entries.values_list("details", flat=True)]
    return max(choices, key=lambda choice: choice.number, default=Choice())


def address_for_pupils(request: HttpRequest, school_id: UUID, *, given: str = "") -> PupilsAddress:
    """The address to print on cards: the one given, else the organiser's, else our best guess."""
    if given:
        return PupilsAddress(given, False, ONLY_HERE if is_loopback(given) else "")
    choice = last_choice(school_id)
    if choice.origin:
        return PupilsAddress(choice.origin, True, _warning_about(choice.origin, choice.was_found))
    origin = f"{request.scheme}://{request.get_host()}"
    if is_loopback(origin):
        origin = settings.NETWORK_ORIGIN or origin
    return PupilsAddress(origin, False, ONLY_HERE if is_loopback(origin) else "")


def _warning_about(chosen: str, was_found: bool) -> str:
    if was_found and chosen not in found_origins():
        return GONE
    return "" if chosen in settings.CORS_ALLOWED_ORIGINS or _answers_to(chosen) else UNKNOWN_NAME


def _answers_to(origin: str) -> bool:
    """Whether `server.middleware.check_host` would let a request to this address in."""
    host = _host_of(origin)
    if not settings.ALLOW_ONLY_LOCAL_NAMES:
        return validate_host(host, settings.ALLOWED_HOSTS)
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        own = socket.gethostname().lower()
        return host in (own, f"{own.partition('.')[0]}.local")
    return True


def _host_of(origin: str) -> str:
    return split_domain_port(origin.partition("://")[2])[0]


def make_cards(
    classroom: Classroom, pupils: Sequence[Player], *, origin: str
) -> list[LoginCardShape]:
    names = card_holders(classroom).values_list("first_name", "last_name")
    named = Counter((first.casefold(), last.casefold()) for first, last in names)
    cards = []
    for pupil in pupils:
        code = codes.code_of(pupil)
        # A browser never sends the fragment, so the code reaches no server's log.
        url = f"{origin}/#code={code}"
        # A card gets left on a desk, so it shows the student id only where that is needed.
        needs_id = named[pupil.first_name.casefold(), pupil.last_name.casefold()] > 1
        id_hint = f"ID {pupil.student_id} · " if needs_id and pupil.student_id else ""
        cards.append(
            LoginCardShape(
                player=PlayerNameShape.of(pupil),
                id=pupil.id,
                name=pupil.name,
                alias=pupil.alias,
                hint=id_hint + pupil.alias,
                classroom_name=classroom.name,
                code=code,
                url=url,
                qr=_qr(url),
            )
        )
    return cards


def _qr(url: str) -> str:
    # Every mask is valid, and trying all eight for the best would take most of the time.
    symbol = segno.make_qr(url, error="m", mask=2)
    return symbol.svg_data_uri(omitsize=True, light="#fff")
