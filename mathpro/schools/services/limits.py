"""Limits on wrong codes and passwords.

The counts are rows, so they hold across processes and with Redis down. A whole school shares one
address, so only failures are counted, and nothing here ever refuses a right code.
"""

import ipaddress
import math
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.utils.crypto import salted_hmac

from mathpro.core import timekeeper
from mathpro.core.errors import TooManyRequests
from mathpro.schools.models import FailedSignIns

MINUTE = timedelta(minutes=1)
CODES_A_MINUTE = 1000
# Each costs a slow hash, whether or not the account exists.
PASSWORDS_A_MINUTE = 100
TRIES_BEFORE_DELAY = 5
# Short, since a pupil who guesses at a teacher's password shares the teacher's address.
LONGEST_DELAY = timedelta(minutes=5)
REMEMBERED = timedelta(days=1)


def disguise(text: str) -> str:
    """A keyed digest, so that no address is stored, nor a password typed as a username."""
    return salted_hmac("failed sign-ins", text, algorithm="sha256").hexdigest()


def _network(address: str) -> str:
    """What failures are counted by. For IPv6 it is the /64, since one customer has all of it."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or int(parsed) >> 64)


@dataclass(frozen=True)
class Limit:
    """The failures of one account, or of one kind of sign-in, from one address."""

    account: str
    address: str

    def check(self) -> None:
        """Refuse if the limit has been reached. It only reads, so a flood of refusals is cheap."""
        if failures := FailedSignIns.objects.filter(**self._key()).first():
            self._refuse_if_reached(failures, timekeeper.now())

    @transaction.atomic
    def settle(self, *, failed: bool) -> None:
        """Check again under the row's lock, so that guesses sent together gain nothing."""
        counts = FailedSignIns.objects.select_for_update()
        if failed:
            failures, _ = counts.get_or_create(**self._key(), defaults={"since": timekeeper.now()})
            now = timekeeper.now()
            self._refuse_if_reached(failures, now)
            self._add_failure(failures, now)
            failures.save()
        elif earlier := counts.filter(**self._key()).first():
            self._refuse_if_reached(earlier, timekeeper.now())
            earlier.delete()

    def _key(self) -> dict[str, str]:
        return {"account": self.account, "address": disguise(_network(self.address))}

    def _refuse_if_reached(self, failures: FailedSignIns, now: datetime) -> None:
        wait = self._wait(failures.count)
        # A clock that was set back must not stretch the wait.
        if failures.since <= now < failures.since + wait:
            seconds = math.ceil((failures.since + wait - now).total_seconds())
            raise TooManyRequests(self._explain(seconds), seconds=seconds)

    def _wait(self, count: int) -> timedelta:
        raise NotImplementedError

    def _add_failure(self, failures: FailedSignIns, now: datetime) -> None:
        raise NotImplementedError

    def _explain(self, seconds: int) -> str:
        unit = "second" if seconds == 1 else "seconds"
        return f"There have been too many wrong passwords. Try again in {seconds} {unit}."


class GrowingDelay(Limit):
    """After a few wrong passwords for an account, each further one doubles the wait."""

    def _wait(self, count: int) -> timedelta:
        if count < TRIES_BEFORE_DELAY:
            return timedelta()
        return min(timedelta(seconds=2 << min(count - TRIES_BEFORE_DELAY, 20)), LONGEST_DELAY)

    def _add_failure(self, failures: FailedSignIns, now: datetime) -> None:
        failures.count += 1
        failures.since = now


@dataclass(frozen=True)
class PerMinute(Limit):
    """Allows `most` failures in a minute, counted from the first of them."""

    most: int

    def _wait(self, count: int) -> timedelta:
        return MINUTE if count >= self.most else timedelta()

    def _add_failure(self, failures: FailedSignIns, now: datetime) -> None:
        if not failures.since <= now < failures.since + MINUTE:
            failures.count, failures.since = 0, now
        failures.count += 1


class _WrongCodes(PerMinute):
    def _explain(self, seconds: int) -> str:
        return "That code is not right. Check your card: the right code will still work."


def wrong_codes(address: str) -> Limit:
    return _WrongCodes("any code", address, CODES_A_MINUTE)


def wrong_passwords(address: str) -> Limit:
    return PerMinute("any password", address, PASSWORDS_A_MINUTE)


def forget_old_failures() -> None:
    with transaction.atomic():
        FailedSignIns.objects.filter(since__lt=timekeeper.now() - REMEMBERED).delete()
