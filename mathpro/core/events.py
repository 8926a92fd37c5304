"""Telling every web process what has just been saved."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import orjson
from django.conf import settings
from django.db import transaction
from django.utils.crypto import salted_hmac

from mathpro.core import broker


class News(NamedTuple):
    topics: Sequence[str]
    event: str
    subject: str
    """The id of the game or tournament."""
    mark: Any
    """Plain JSON by which a feed tells whether this is new to it."""
    data: str
    """The event's JSON, made once for all who get it."""


Sink = Callable[[Sequence[News]], None]


@cache
def channel() -> str:
    # Channels ignore Redis's database number, so installations that share a server need their own.
    return f"mathpro:news:{salted_hmac('news', '').hexdigest()[:12]}"


def publish(news: Sequence[News], sender: bytes = b"") -> None:
    """Send news to other processes, if Redis takes it."""
    if settings.REDIS_URL:
        message = sender + b" " + orjson.dumps([tuple(each) for each in news])
        broker.attempt(lambda: broker.client().publish(channel(), message))


def unpack(message: bytes, *, unless_from: bytes) -> list[News]:
    sender, _, body = message.partition(b" ")
    return [] if sender == unless_from else [News(*each) for each in orjson.loads(body)]


_sink: Sink = publish


def send_to(sink: Sink) -> None:
    """A web process takes its own news here, and passes it on itself."""
    global _sink
    _sink = sink


def announce(gather: Callable[[], Sequence[News]]) -> None:
    """Gather and send news once the present transaction commits. It never fails the caller."""

    def send() -> None:
        if news := gather():
            _sink(news)

    transaction.on_commit(send, robust=True)
