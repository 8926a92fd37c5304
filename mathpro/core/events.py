"""Events: telling the open streams, in every web process, what has just been saved.

An event may be lost. Streams then catch up from the database, so nothing depends on its arrival.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import orjson
from django.conf import settings
from django.db import transaction
from django.utils.crypto import salted_hmac

from mathpro.core import broker


class Event(NamedTuple):
    topics: Sequence[str]
    """It goes to every stream that follows one of these."""
    name: str
    """The `event:` line that a client gets."""
    subject: str
    """The id of what it is about."""
    stamp: Any
    """Plain JSON by which a feed tells whether its client has had this already."""
    data: str
    """The JSON that a client gets, made once for all of them."""


Sink = Callable[[Sequence[Event]], None]


@cache
def channel() -> str:
    # Channels ignore Redis's database number, so installations that share a server need their own.
    return f"mathpro:events:{salted_hmac('events', '').hexdigest()[:12]}"


def publish(events: Sequence[Event], sender: bytes = b"") -> None:
    """Send events to other processes, if Redis takes them."""
    if settings.REDIS_URL:
        message = sender + b" " + orjson.dumps([tuple(event) for event in events])
        broker.attempt(lambda: broker.client().publish(channel(), message))


def unpack(message: bytes, *, unless_from: bytes) -> list[Event]:
    sender, _, body = message.partition(b" ")
    return [] if sender == unless_from else [Event(*each) for each in orjson.loads(body)]


_sink: Sink = publish


def send_to(sink: Sink) -> None:
    """Send this process's events there from now on.

    A web process sends them to its hub, which serves its own streams first and then publishes.
    """
    global _sink
    _sink = sink


def announce(gather: Callable[[], Sequence[Event]]) -> None:
    """Gather and send events once the present transaction commits. It never fails the caller."""

    def send() -> None:
        if events := gather():
            _sink(events)

    transaction.on_commit(send, robust=True)
