"""The ASGI application: Django answers each request on a thread, and the hub runs the streams."""

import time
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus

from django.core.handlers.wsgi import WSGIHandler

from mathpro.core import metrics
from mathpro.core.errors import Refusal
from mathpro.core.live.feeds import FeedResponse
from mathpro.core.problems import problem_response
from mathpro.server import bridge
from mathpro.server.bridge import Receive, Scope, Send
from mathpro.server.hub import Hub
from mathpro.server.slow_lane import SlowLane
from mathpro.server.stream import Stream

MOVE_THREADS = 4
OTHER_THREADS = 6


class Front:
    hub: Hub

    def __init__(self, django: WSGIHandler) -> None:
        self.django = django
        # Moves have threads of their own, so that no export or import can hold up a game.
        self.move_threads = ThreadPoolExecutor(MOVE_THREADS, "move")
        self.other_threads = ThreadPoolExecutor(OTHER_THREADS, "request")
        self.slow_lane = SlowLane()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
            return
        try:
            stream = await self._answer(scope, receive, send)
        except bridge.Disconnected:
            return
        except Refusal as refusal:
            await bridge.send_response(send, problem_response(refusal))
            return
        if stream:
            await self.hub.serve(stream, receive, send)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> Stream | None:
        """Answer a request. A stream gets only its headers, and is given back to be run."""
        began = time.perf_counter()
        environ = await bridge.read_request(scope, receive)
        is_move = scope["method"] == "POST" and scope["path"].endswith("/moves/")
        threads = self.move_threads if is_move else self.other_threads
        token = environ.get("HTTP_AUTHORIZATION")
        async with self.slow_lane.turn((token, is_move)):
            response = await bridge.call(self.django, threads, environ, send)
        if response is None:
            return None
        if isinstance(response, FeedResponse):
            await bridge.send_headers(send, response)
            return Stream(response.feed, response.token_digest)
        await bridge.send_response(send, response)
        if token and response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
            self.slow_lane.add((token, is_move))
        elif is_move:
            metrics.MOVE_SECONDS.observe(time.perf_counter() - began)
        return None

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        self.hub = Hub()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        self.hub.close()
        await send({"type": "lifespan.shutdown.complete"})
