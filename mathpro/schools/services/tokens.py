"""Bearer tokens."""

import hashlib
import secrets
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta

from django.db import transaction

from mathpro.core import sql, timekeeper
from mathpro.schools.access import Caller
from mathpro.schools.models import PLAYER, ApiKey, Role, Token

LIFETIME = timedelta(hours=12)

_HOLDER = """
    SELECT token.school_id, token.player_id, token.staff_id, staff.role, token.is_unused
    FROM schools_token token LEFT JOIN schools_staff staff ON staff.id = token.staff_id
    WHERE token.digest = %s AND token.expires_at > %s AND (staff.id IS NULL OR staff.is_active)
"""
_LIVE_KEYS = ApiKey.objects.filter(owner__is_active=True, owner__role=Role.ORGANISER)


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def issue_token(caller: Caller) -> tuple[str, datetime]:
    token = secrets.token_urlsafe(32)
    stored = Token.objects.create(
        digest=digest_of(token),
        school_id=caller.school_id,
        player_id=caller.id if caller.is_player else None,
        staff_id=None if caller.is_player else caller.id,
        expires_at=timekeeper.now() + LIFETIME,
    )
    return token, stored.expires_at


def find_caller(digest: str) -> Caller | None:
    """Whoever holds the token or API key with this digest."""
    for school, player, staff, role, is_unused in sql.run(_HOLDER, [digest, timekeeper.now()]):
        if is_unused:
            with transaction.atomic():
                Token.objects.filter(digest=digest).update(is_unused=False)
        return Caller(sql.as_id(player or staff), sql.as_id(school), role or PLAYER)
    key = _LIVE_KEYS.filter(digest=digest).select_related("owner").first()
    return replace(Caller.for_staff(key.owner), key=key) if key else None


def still_valid(digests: Iterable[str]) -> set[str]:
    wanted = set(digests)
    tokens = Token.objects.filter(digest__in=sql.texts(wanted), expires_at__gt=timekeeper.now())
    valid = set(tokens.exclude(staff__is_active=False).values_list("digest", flat=True))
    if others := wanted - valid:
        valid.update(
            _LIVE_KEYS.filter(digest__in=sql.texts(others)).values_list("digest", flat=True)
        )
    return valid


@transaction.atomic
def end_token(digest: str) -> None:
    Token.objects.filter(digest=digest).delete()


@transaction.atomic
def forget_expired_tokens() -> None:
    now = timekeeper.now()
    Token.objects.filter(expires_at__lte=now).exclude(renewable_until__gt=now).delete()
