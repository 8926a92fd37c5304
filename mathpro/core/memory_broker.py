"""Celery's `memory://` broker, with workers that sleep until a message comes.

Kombu's own has each worker look many times a second, which keeps an idle laptop busy.
"""

from typing import Any

from kombu.transport import memory

# A worker notices this soon that it has been asked to stop.
WAIT_SECONDS = 2


class Channel(memory.Channel):
    def _get(self, queue: str, timeout: float | None = None) -> Any:
        """Waiting on one queue starves no other, since each embedded worker has only one."""
        return self._queue_for(queue).get(timeout=WAIT_SECONDS)


class Transport(memory.Transport):
    Channel = Channel
