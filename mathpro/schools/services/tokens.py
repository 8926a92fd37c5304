"""Bearer tokens."""

import hashlib
import secrets
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import transaction

from mathpro.core import sql, timekeeper
from mathpro.schools.access import Caller
from mathpro.schools.models import PLAYER, Token

LIFETIME = timedelta(hours=12)

_HOLDER = """
    SELECT token.school_id, token.player_id, token.staff_id, staff.role
    FROM schools_token token LEFT JOIN schools_staff staff ON staff.id = token.staff_id
    WHERE token.digest = %s AND token.expires_at > %s AND (staff.id IS NULL OR staff.is_active)
"""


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
    for school, player, staff, role in sql.run(_HOLDER, [digest, timekeeper.now()]):
        return Caller(sql.as_id(player or staff), sql.as_id(school), role or PLAYER)
    return None


def still_valid(digests: Iterable[str]) -> set[str]:
    tokens = Token.objects.filter(digest__in=sql.texts(digests), expires_at__gt=timekeeper.now())
    return set(tokens.exclude(staff__is_active=False).values_list("digest", flat=True))


@transaction.atomic
def end_token(digest: str) -> None:
    Token.objects.filter(digest=digest).delete()


@transaction.atomic
def forget_expired_tokens() -> None:
    Token.objects.filter(expires_at__lte=timekeeper.now()).delete()
