"""Sign-ins: their bearer tokens, their renewal, and the trace that a pupil's leaves."""

import hashlib
import re
import secrets
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime, timedelta
from typing import Any, NamedTuple, cast
from uuid import UUID

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils.crypto import constant_time_compare, salted_hmac

from mathpro.core import sql, timekeeper
from mathpro.core.errors import NotSignedIn
from mathpro.schools.access import NO_SCHOOL, Caller
from mathpro.schools.models import IN_CHARGE, PLAYER, ApiKey, Player, SignIn, Token

KEPT_FOR = timedelta(days=365)


def begin_sign_in(player_id: UUID, *, until: datetime) -> SignIn:
    """Hold the player's lock."""
    return SignIn.objects.create(
        player_id=player_id,
        number=_take_number(player_id),
        started_at=timekeeper.now(),
        ended_at=until,
    )


def _take_number(player_id: UUID) -> int:
    """The next number for a sign-in of this pupil's.

    Old sign-ins are deleted, so `last_sign_in` keeps the count. But editing the pupil can write
    back an old count, so the highest number still stored is checked too.
    """
    pupil = Player.objects.filter(id=player_id)
    known = pupil.annotate(highest=Max("sign_ins__number")).values_list("last_sign_in", "highest")
    number: int = max(each or 0 for each in known.get()) + 1
    pupil.update(last_sign_in=number)
    return number


def carry_over_sign_ins(latest: Collection[SignIn], counted: Iterable[Player]) -> None:
    """Add a replaced database's sign-ins to a backup's own, which its moves point at.

    If both went on from an earlier copy, they may have given out the same number. The backup's
    sign-in then keeps it.
    """
    for player in counted:
        behind = Player.objects.filter(id=player.id, last_sign_in__lt=player.last_sign_in)
        behind.update(last_sign_in=player.last_sign_in)
    ends = dict(SignIn.objects.values_list("id", "ended_at"))
    changed = [each for each in latest if ends.get(each.id, each.ended_at) != each.ended_at]
    SignIn.objects.bulk_update(changed, ["ended_at"], batch_size=200)
    taken = set(SignIn.objects.values_list("player_id", "number"))
    missing = [each for each in latest if each.id not in ends]
    SignIn.objects.bulk_create(
        [each for each in missing if (each.player_id, each.number) not in taken], batch_size=1000
    )
    for each in missing:
        if (each.player_id, each.number) in taken:
            each.number = _take_number(each.player_id)
            SignIn.objects.bulk_create([each])


@transaction.atomic
def forget_old_sign_ins() -> None:
    SignIn.objects.filter(ended_at__lte=timekeeper.now() - KEPT_FOR).delete()


LIFETIME = timedelta(hours=12)
SCHOOL_HEADER = "HTTP_MATHPRO_SCHOOL"
SIGNED_OUT = "You have been signed out. Sign in again."

_HOLDER = """
    SELECT token.school_id, token.player_id, token.staff_id, staff.role, token.is_unused,
        token.sign_in_id, token.only_game, staff.district_id
    FROM schools_token token LEFT JOIN schools_staff staff ON staff.id = token.staff_id
    WHERE token.digest = %s AND token.expires_at > %s AND (staff.id IS NULL OR staff.is_active)
"""
_PUPILS = "SELECT digest, school_id, player_id, sign_in_id, is_unused FROM schools_token"
_LIVE_KEYS = ApiKey.objects.filter(owner__is_active=True, owner__role__in=IN_CHARGE)


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def digest_in(environ: Mapping[str, Any]) -> str | None:
    """The digest of a request's token, if it has one. The token has not been checked."""
    scheme, _, token = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    return digest_of(token.strip()) if scheme.lower() == "bearer" else None


def issue_token(
    caller: Caller, *, family: str | None = None, renewable_until: datetime | None = None
) -> tuple[str, datetime]:
    """For a pupil, this begins a sign-in, so hold their lock."""
    token, expires_at = secrets.token_urlsafe(32), timekeeper.now() + LIFETIME
    until = renewable_until or expires_at
    Token.objects.create(
        digest=digest_of(token),
        school_id=None if caller.district_id else caller.school_id,
        player_id=caller.id if caller.is_player else None,
        staff_id=None if caller.is_player else caller.id,
        sign_in=begin_sign_in(caller.id, until=until) if caller.is_player else None,
        expires_at=expires_at,
        family=family and digest_of(family),
        renewable_until=renewable_until,
    )
    return token, expires_at


def locked(digest: str) -> QuerySet[Token]:
    """A request's own token, which may have ended or been renewed since it was checked."""
    token = Token.objects.filter(digest=digest)
    if not token.select_for_update():
        raise NotSignedIn(SIGNED_OUT)
    return token


@transaction.atomic
def confine(digest: str, game_id: UUID) -> tuple[str, datetime]:
    """Give a teacher's sign-in a new token, which reaches one game and cannot be renewed.

    With a new digest, whatever holds the old one is signed out: another tab, or an open stream.
    The row stays the same, so a change of password at the same moment still ends it.
    """
    token, expires_at = secrets.token_urlsafe(32), timekeeper.now() + LIFETIME
    locked(digest).update(
        digest=digest_of(token),
        expires_at=expires_at,
        only_game=game_id,
        family=None,
        renewable_until=None,
    )
    return token, expires_at


def find_caller(digest: str) -> Caller | None:
    """Whoever holds the token or API key with this digest."""
    holders = sql.run(_HOLDER, [digest, timekeeper.now()])
    for school, player, staff, role, is_unused, sign_in, game, district in holders:
        if is_unused:
            with transaction.atomic():
                Token.objects.filter(digest=digest).update(is_unused=False)
        holder = sql.as_id(player or staff)
        return Caller(
            holder,
            sql.as_id(school) or NO_SCHOOL,
            role or PLAYER,
            sign_in=sql.as_id(sign_in),
            only_game=sql.as_id(game),
            district_id=sql.as_id(district),
        )
    key = _LIVE_KEYS.filter(digest=digest).first()
    return Caller.for_key(key) if key else None


def find_pupils(digests: Collection[str]) -> dict[str, Caller]:
    """Who holds each, even if it has expired. A first use is left for `find_caller` to note."""
    rows = sql.run_for_each(_PUPILS, "digest", "text", digests)
    return {
        digest: Caller(sql.as_id(player), sql.as_id(school), PLAYER, sign_in=sql.as_id(sign_in))
        for digest, school, player, sign_in, is_unused in rows
        if player and not is_unused
    }


def still_valid(digests: Iterable[str]) -> set[str]:
    wanted = set(digests)
    tokens = Token.objects.filter(digest__in=sql.texts(wanted), expires_at__gt=timekeeper.now())
    valid = set(tokens.exclude(staff__is_active=False).values_list("digest", flat=True))
    if others := wanted - valid:
        valid.update(
            _LIVE_KEYS.filter(digest__in=sql.texts(others)).values_list("digest", flat=True)
        )
    return valid


@transaction.atomic(savepoint=False)
def end_tokens(tokens: QuerySet[Token]) -> int:
    """The one way to sign pupils out, since it also ends each `SignIn`. Gives the number ended.

    The rows are locked first, so a token that is being renewed is found under its new digest.
    """
    ending = dict(tokens.select_for_update().values_list("digest", "sign_in"))
    if ending:
        Token.objects.filter(digest__in=sql.texts(ending)).delete()
        now, ids = timekeeper.now(), sql.ids(filter(None, ending.values()))
        # One that has run out already keeps that time.
        SignIn.objects.filter(id__in=ids, ended_at__gt=now).update(ended_at=now)
    return len(ending)


def end_token(digest: str) -> None:
    end_tokens(Token.objects.filter(digest=digest))


def forget_expired_tokens() -> None:
    now = timekeeper.now()
    end_tokens(Token.objects.filter(expires_at__lte=now).exclude(renewable_until__gt=now))


# Refresh tokens, which rotate, with reuse detected as RFC 9700 describes.
# A remembered sign-in has a random *family*, of which only a digest is stored. Its nth pair of
# tokens follows from the family, n and the server's key. So an old refresh token still says which
# sign-in it belongs to, and a pair whose response was lost can be given again, with no token kept
# anywhere.

IDLE_LIFETIME = timedelta(days=60)
_REFRESH_TOKEN = re.compile(r"([\w-]+)\.([0-9]{1,9})\.[0-9a-f]+", re.ASCII)


class SignedIn(NamedTuple):
    caller: Caller
    token: str
    expires_at: datetime
    refresh_token: str | None = None


def sign_in(caller: Caller, *, remember: bool) -> SignedIn:
    """Call it in the transaction that checked who they are."""
    if not remember:
        return SignedIn(caller, *issue_token(caller))
    family, until = secrets.token_urlsafe(24), timekeeper.now() + IDLE_LIFETIME
    token, expires_at = issue_token(caller, family=family, renewable_until=until)
    return SignedIn(caller, token, expires_at, _refresh_token(family, 0))


def renew(refresh_token: str) -> SignedIn:
    parts = _REFRESH_TOKEN.fullmatch(refresh_token)
    if parts and constant_time_compare(refresh_token, _refresh_token(parts[1], int(parts[2]))):
        renewed = _rotate(parts[1], int(parts[2]) + 1)
        if renewed:
            return renewed
    raise NotSignedIn(SIGNED_OUT)


@transaction.atomic
def _rotate(family: str, number: int) -> SignedIn | None:
    """The family's pair with this number, if it is the next, or the present one and still unused.

    Any other means that two devices hold the family, and one of them should not. So it ends.
    """
    now = timekeeper.now()
    row = Token.objects.filter(family=digest_of(family), renewable_until__gt=now)
    held = row.select_for_update().first()
    if held is None or (held.staff and not held.staff.is_active):
        return None
    if number != held.renewals + 1 and not (number == held.renewals and held.is_unused):
        end_tokens(row)
        return None
    token, expires_at = _signature("token", family, number), now + LIFETIME
    row.update(
        digest=digest_of(token),
        expires_at=expires_at,
        renewals=number,
        is_unused=True,
        renewable_until=now + IDLE_LIFETIME,
    )
    if held.sign_in_id:
        SignIn.objects.filter(id=held.sign_in_id).update(ended_at=now + IDLE_LIFETIME)
    if held.staff:
        caller = Caller.for_staff(held.staff)
    else:
        caller = Caller(cast(UUID, held.player_id), cast(UUID, held.school_id), PLAYER)
    return SignedIn(caller, token, expires_at, _refresh_token(family, number))


def _refresh_token(family: str, number: int) -> str:
    return f"{family}.{number}.{_signature('refresh token', family, number)}"


def _signature(purpose: str, family: str, number: int) -> str:
    return salted_hmac(purpose, f"{family}.{number}", algorithm="sha256").hexdigest()
