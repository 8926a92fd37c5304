"""Celery's beat, made to keep time whatever the wall clock does."""

import time
from typing import Any

from celery.beat import Scheduler
from django.conf import settings

from mathpro.core import broker, jobs


class Beat(Scheduler):
    """Sends each sweep at start-up, and then at its interval by the monotonic clock.

    Celery's own goes by the wall clock, and so sends nothing for an hour when that is set back by
    one. Messages carry no expiry either, since a worker would compare it with another clock.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._intervals = {
            name: entry["schedule"] for name, entry in self.app.conf.beat_schedule.items()
        }
        self._due_at = dict.fromkeys(self._intervals, time.monotonic())

    def tick(self, *args: Any, **kwargs: Any) -> float:
        """Send what is due, and give the seconds to sleep."""
        now = time.monotonic()
        due = [name for name, due_at in self._due_at.items() if due_at <= now]
        for name in due:
            self._due_at[name] = now + self._intervals[name]
        broker.attempt(lambda: _send_unless_waiting(due))
        return max(0.0, min(self._due_at.values()) - time.monotonic())


def _send_unless_waiting(sweeps: list[str]) -> None:
    """Skip a sweep whose last message still waits, so that none pile up while workers are down.

    A worker clears the mark as it starts the sweep. An empty queue overrules the mark, because the
    message may have died with a worker.
    """
    queues = {name: settings.CELERY_TASK_ROUTES[name]["queue"] for name in sweeps}
    empty = {queue for queue in set(queues.values()) if jobs.is_queue_empty(queue)}
    for name, queue in queues.items():
        if jobs.mark_waiting(name) or queue in empty:
            jobs.send(name, ())
