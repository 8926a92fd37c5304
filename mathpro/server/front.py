"""The ASGI application: reads each request, and hands it to Django on a thread."""

from concurrent.futures import ThreadPoolExecutor

from django.core.handlers.wsgi import WSGIHandler

from mathpro.core.errors import Refusal
from mathpro.core.problems import problem_response
from mathpro.server import bridge
from mathpro.server.bridge import Receive, Scope, Send

MOVE_THREADS = 4
OTHER_THREADS = 6


class Front:
    def __init__(self, django: WSGIHandler) -> None:
        self.django = django
        # Moves have threads of their own, so that no export or import can hold up a game.
        self.move_threads = ThreadPoolExecutor(MOVE_THREADS, "move")
        self.other_threads = ThreadPoolExecutor(OTHER_THREADS, "request")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
            return
        try:
            environ = await bridge.read_request(scope, receive)
        except bridge.Disconnected:
            return
        except Refusal as refusal:
            await bridge.send_response(send, problem_response(refusal))
            return
        is_move = scope["method"] == "POST" and scope["path"].endswith("/moves/")
        threads = self.move_threads if is_move else self.other_threads
        await bridge.answer(self.django, threads, environ, send)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await send({"type": "lifespan.shutdown.complete"})
