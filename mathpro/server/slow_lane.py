"""Keeps a throttled client from using up the server with requests that will only be refused."""

import asyncio
import time
from collections.abc import AsyncIterator, Hashable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext

GAP_SECONDS = 0.01
STAY_SECONDS = 2


class SlowLane:
    """After a 429, a client's requests of that kind go one at a time, and wait without a thread."""

    def __init__(self) -> None:
        self._clients: dict[Hashable, tuple[float, asyncio.Lock]] = {}

    def add(self, client: Hashable) -> None:
        now = time.monotonic()
        lock = self._clients[client][1] if client in self._clients else asyncio.Lock()
        self._clients = {key: entry for key, entry in self._clients.items() if entry[0] > now}
        self._clients[client] = now + STAY_SECONDS, lock

    def turn(self, client: Hashable) -> AbstractAsyncContextManager[None]:
        entry = self._clients.get(client)
        return _one_at_a_time(entry[1]) if entry and entry[0] > time.monotonic() else nullcontext()


@asynccontextmanager
async def _one_at_a_time(lock: asyncio.Lock) -> AsyncIterator[None]:
    async with lock:
        await asyncio.sleep(GAP_SECONDS)
        yield
