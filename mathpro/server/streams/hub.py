"""The streams that this process holds open: who gets which events, and who has missed some."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.db import Error

from mathpro.core import events
from mathpro.core.errors import Refusal
from mathpro.core.events import Event
from mathpro.core.feeds import Feed
from mathpro.schools.services.tokens import still_valid
from mathpro.server import instruments
from mathpro.server.http.bridge import STALLED_SECONDS, Receive, Send
from mathpro.server.http.threads import Threads
from mathpro.server.streams.open_stream import Stream
from mathpro.server.streams.relay import Relay

SURVEY_SECONDS = 1.5
# Surveys take no more than this share of the time, and in small pieces, since moves wait for them.
SURVEY_SHARE = 0.02
SURVEY_BATCH = 200
# Time for events that were on their way during a survey to arrive by themselves.
SETTLE_SECONDS = 0.25
KEEP_ALIVE_SECONDS = 10
TEND_SECONDS = 1

logger = logging.getLogger(__name__)


class Hub:
    """Made and used on the event loop. Only `post` is called from other threads."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._streams: dict[Stream, asyncio.Task[Any] | None] = {}
        self._topics: dict[str, set[Stream]] = {}
        self._threads = Threads(2, "streams")
        self._relay = Relay(self._deliver_soon) if settings.REDIS_URL else None
        # Two tasks, so that keep-alives go on while a survey waits for the database.
        self._chores = [
            asyncio.create_task(c) for c in (self._keep_tending(), self._keep_surveying())
        ]
        events.send_to(self.post)

    def close(self) -> None:
        events.send_to(events.publish)
        for chore in self._chores:
            chore.cancel()
        for stream in self._streams:
            stream.close()

    def post(self, batch: Sequence[Event]) -> None:
        self._deliver_soon(batch)
        if self._relay:
            self._relay.post(batch)

    def _deliver_soon(self, batch: Sequence[Event]) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._deliver, batch)

    def _deliver(self, batch: Sequence[Event]) -> None:
        for event in batch:
            for topic in event.topics:
                for stream in self._topics.get(topic, ()):
                    stream.offer(event)

    async def serve(self, stream: Stream, receive: Receive, send: Send) -> None:
        """Subscribe before the feed's first read, so that nothing can fall between the two."""
        topic = stream.feed.topic
        self._streams[stream] = asyncio.current_task()
        self._topics.setdefault(topic, set()).add(stream)
        instruments.OPEN_STREAMS.inc()
        departure = asyncio.ensure_future(receive())
        departure.add_done_callback(stream.close)
        try:
            # Without the database or the right to read, end it: the client comes back and is told.
            with suppress(Error, Refusal):
                await stream.run(send, self._threads.run_on_database)
            await send({"type": "http.response.body"})
        except (asyncio.CancelledError, RuntimeError):
            pass  # It stalled and was cut off, or the client left mid-send.
        finally:
            departure.cancel()
            instruments.OPEN_STREAMS.dec()
            del self._streams[stream]
            self._topics[topic].remove(stream)
            if not self._topics[topic]:
                del self._topics[topic]

    async def _keep_surveying(self) -> None:
        while True:
            due_at = time.monotonic() + SURVEY_SECONDS
            try:
                await self._survey()
            except Error as error:
                logger.warning("Streams wait for the database: %s", error)
            except Exception:
                logger.exception("Checking the streams failed.")
            await asyncio.sleep(due_at - time.monotonic())

    async def _keep_tending(self) -> None:
        while True:
            await asyncio.sleep(TEND_SECONDS)
            self._tend()

    def _tend(self) -> None:
        """Cut off the streams that nobody is reading, and keep the quiet ones alive."""
        now = time.monotonic()
        for stream, task in self._streams.items():
            if task and stream.busy_since and now - stream.busy_since > STALLED_SECONDS:
                task.cancel()
            elif now - stream.sent_at > KEEP_ALIVE_SECONDS:
                stream.keep_alive()

    async def _survey(self) -> None:
        """Close streams whose token has ended, and refresh any that missed an event."""
        kinds: dict[type[Feed], list[Stream]] = defaultdict(list)
        for stream in self._streams:
            kinds[type(stream.feed)].append(stream)
        for kind, streams in kinds.items():
            for first in range(0, len(streams), SURVEY_BATCH):
                batch = streams[first : first + SURVEY_BATCH]
                began = time.monotonic()
                read = partial(_read_survey, kind, batch)
                tokens, survey, seconds = await self._threads.run_on_database(read)
                self._loop.call_later(SETTLE_SECONDS, _apply_survey, batch, tokens, survey, began)
                await asyncio.sleep(seconds / SURVEY_SHARE)


def _read_survey(kind: type[Feed], streams: list[Stream]) -> tuple[set[str], Any, float]:
    began = time.thread_time()
    valid = still_valid({stream.token_digest for stream in streams if stream.token_digest})
    return valid, kind.survey([stream.feed for stream in streams]), time.thread_time() - began


def _apply_survey(streams: list[Stream], tokens: set[str], survey: Any, began: float) -> None:
    for stream in streams:
        if stream.token_digest and stream.token_digest not in tokens:
            stream.close()
        # One that has sent since may be ahead of the survey; the next survey will see to it.
        elif (
            stream.busy_since is None
            and stream.sent_at < began
            and not stream.feed.agrees_with(survey)
        ):
            stream.refresh()
