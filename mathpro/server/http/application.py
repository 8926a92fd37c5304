"""The ASGI application: Django handles each request on a thread, and the hub runs the streams."""

import asyncio
import gc
import sys
import time
from collections.abc import Callable, Coroutine
from http import HTTPStatus
from typing import Any

from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_started
from django.db import close_old_connections
from django.urls import get_resolver

from mathpro.core import overload
from mathpro.core.feeds import FeedResponse
from mathpro.server import instruments, speed
from mathpro.server.hooks import fast_moves
from mathpro.server.http import bridge
from mathpro.server.http.bridge import Receive, Scope, Send, headers_of
from mathpro.server.http.fast_path import FastPath
from mathpro.server.http.heartbeat import HeartbeatKeeper
from mathpro.server.http.slow_lane import SlowLane
from mathpro.server.http.threads import Batches, CutOffThreads, Threads
from mathpro.server.streams.hub import Hub
from mathpro.server.streams.open_stream import Stream

MOVE_THREADS = 3
# This bounds how long a batch holds its games' locks, or SQLite's.
MOVES_AT_ONCE = 50
OTHER_THREADS = 6
SIGN_ON_THREADS = 3

# Python's switch interval. A move needs the GIL several times, and waits this long each time if
# another thread is busy.
SWITCH_SECONDS = 0.001
COLLECT_SECONDS = 0.25
# So many make ten minutes, and then comes a full one.
YOUNG_COLLECTIONS = 2400


def _finish_loading() -> None:
    """Load every view now, and keep all that is loaded out of the collector's pauses."""
    get_resolver().url_patterns  # noqa: B018
    # Each request ends by doing this, and an idle thread tests its connection, so once is enough.
    request_started.disconnect(close_old_connections)
    # Measured now, while no request competes for the processor.
    speed.tables_carried()
    gc.collect()
    gc.freeze()
    sys.setswitchinterval(SWITCH_SECONDS)


class Application:
    """Routes each request to the right threads, and keeps the hub and the heartbeat running."""

    hub: Hub

    def __init__(self, django: WSGIHandler) -> None:
        self.django = django
        warm_up = fast_moves.only().warm_up
        # Moves have threads of their own, so that no export or import can hold up a game.
        self.move_threads = Threads(MOVE_THREADS, "move", warm_up)
        self.other_threads = Threads(OTHER_THREADS, "request")
        # So have requests that wait for a sign-on provider, which may be slow.
        self.sign_on_threads = Threads(SIGN_ON_THREADS, "sign-on")
        self.cut_off_threads = CutOffThreads(1, "cut off")
        self.fast_path = FastPath()
        self.fast_moves = Batches(self.fast_path.make_moves, MOVES_AT_ONCE, "fast moves", warm_up)
        self.slow_lane = SlowLane()
        self.heartbeat = HeartbeatKeeper(on_hang=self._refuse_waiting)
        # Each runs on the event loop for as long as the server does.
        self.companions: list[Callable[[], Coroutine[Any, Any, None]]] = [
            self.heartbeat.keep,
            self._collect_little_and_often,
        ]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._run_lifespan(receive, send)
            return
        try:
            stream = await self._handle(scope, receive, send)
        except bridge.Disconnected:
            return
        if stream:
            bridge.forget_request(scope)
            await self.hub.serve(stream, receive, send)

    async def _handle(self, scope: Scope, receive: Receive, send: Send) -> Stream | None:
        """Handle a request. A stream gets only its headers, and is given back to be run."""
        began = time.monotonic()
        environ = await bridge.read_request(scope, receive)
        token = environ.get("HTTP_AUTHORIZATION")
        if scope["method"] == "POST" and scope["path"].endswith("/moves/"):
            async with self.slow_lane.turn((token, True), is_read=False):
                status = await self._handle_move(environ, receive, send)
            if status == HTTPStatus.TOO_MANY_REQUESTS:
                self.slow_lane.add((token, True))
            else:
                instruments.MOVE_SECONDS.observe(time.monotonic() - began)
            return None
        is_read = bool(token) and scope["method"] == "GET"
        usual = self.other_threads
        if "/sign-on/" in scope["path"]:
            usual, environ[overload.ARRIVED] = self.sign_on_threads, began
        async with self.slow_lane.turn((token, False), is_read=is_read):
            threads = self._unless_cut_off(usual)
            response = await bridge.call(self.django, threads, environ, receive, send)
        if response is None:
            return None
        if isinstance(response, FeedResponse):
            await bridge.send_headers(send, response)
            return Stream(response.feed, response.token_digest)
        await bridge.send_whole(send, response.status_code, headers_of(response), response.content)
        if token and response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
            self.slow_lane.add((token, False))
        return None

    async def _handle_move(self, environ: dict[str, Any], receive: Receive, send: Send) -> int:
        # Its turn gets back only the wait from here. Sending slowly or too often earns no time.
        environ[overload.ARRIVED] = self.heartbeat.pending_moves[id(environ)] = time.monotonic()
        try:
            if not self.heartbeat.database_hangs and (made := await self.fast_moves.run(environ)):
                whole = HTTPStatus.CREATED.value, made.headers, made.body
            else:
                threads = self._unless_cut_off(self.move_threads)
                response = await bridge.call(self.django, threads, environ, receive, send)
                assert response is not None
                self.fast_path.learn(environ, response)
                whole = response.status_code, headers_of(response), response.content
        finally:
            del self.heartbeat.pending_moves[id(environ)]
        await bridge.send_whole(send, *whole)
        return whole[0]

    async def _collect_little_and_often(self) -> None:
        """Python collects garbage once enough more objects have been made than freed.

        But a move frees as many as it makes, so the young pile up until a collection takes 60 ms.
        This waits while Django has a request, whose garbage would last until a full collection.
        """
        pools = self.move_threads, self.other_threads, self.sign_on_threads
        while True:
            for _ in range(YOUNG_COLLECTIONS):
                await asyncio.sleep(COLLECT_SECONDS)
                if not any(each.unfinished for each in pools):
                    gc.collect(1)
            gc.collect()

    def _unless_cut_off(self, threads: Threads) -> Threads:
        return self.cut_off_threads if self.heartbeat.database_hangs else threads

    def _refuse_waiting(self) -> None:
        """A request that a thread has begun may yet be saved, so only its thread can respond."""
        self.fast_moves.give_up()
        for threads in self.move_threads, self.other_threads, self.sign_on_threads:
            threads.hand_over(self.cut_off_threads)

    async def _run_lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        self.hub = Hub()
        running = [asyncio.create_task(companion()) for companion in self.companions]
        _finish_loading()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        for task in running:
            task.cancel()
        self.hub.close()
        await asyncio.wait(running)
        await send({"type": "lifespan.shutdown.complete"})
