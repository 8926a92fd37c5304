"""The loop of a sweep: a job that works through every row that is due, prompted or not."""

import logging
import time
from collections.abc import Callable, Iterable
from uuid import UUID

from django.db import InterfaceError, OperationalError

LONGEST_REST_SECONDS = 60

logger = logging.getLogger(__name__)


class Sweeper:
    """Backs off a row that keeps failing, so that it neither floods the log nor starves others.

    Each process counts failures for itself, and a restart tries every row afresh.
    """

    def __init__(self) -> None:
        self._resting: dict[UUID, tuple[float, float]] = {}

    def sweep(self, ids: Iterable[UUID], work: Callable[[UUID], object], *, seconds: float) -> None:
        """Work on each row until the time is up. The next sweep finds the rest."""
        stop_at = time.monotonic() + seconds
        for id in ids:
            until, rest = self._resting.get(id, (0.0, 0.5))
            if time.monotonic() < until:
                continue
            try:
                work(id)
            except (OperationalError, InterfaceError):
                raise
            except Exception:
                rest = min(2 * rest, LONGEST_REST_SECONDS)
                self._resting[id] = time.monotonic() + rest, rest
                logger.exception("Sweeping %s failed; trying again in %.0f s.", id, rest)
            else:
                self._resting.pop(id, None)
            if time.monotonic() > stop_at:
                return
