"""How much of something a client may do: a burst, then a steady rate."""

import math
import threading
import time
from collections.abc import Hashable

from mathpro.core.errors import TooManyRequests

TIDY_SECONDS = 60


class Allowance:
    """A token bucket for each client, in this process's memory.

    It protects this process, so it needs no shared count, and works while Redis is down. DRF's
    throttles keep a list of every request's time, which costs more than the request.
    """

    def __init__(self, what: str, *, burst: int, per_second: float) -> None:
        self.what = what
        self.burst = burst
        self.per_second = per_second
        self._full_at: dict[Hashable, float] = {}
        self._tidied_at = 0.0
        self._lock = threading.Lock()

    def spend(self, client: Hashable) -> None:
        with self._lock:
            now = time.monotonic()
            if now - self._tidied_at > TIDY_SECONDS:
                self._full_at = {key: at for key, at in self._full_at.items() if at > now}
                self._tidied_at = now
            full_at = max(now, self._full_at.get(client, now)) + 1 / self.per_second
            wait = full_at - now - self.burst / self.per_second
            if wait <= 1e-6:
                self._full_at[client] = full_at
                return
        seconds = math.ceil(wait)
        raise TooManyRequests(f"Too many {self.what}. Try again in {seconds} s.", seconds=seconds)
