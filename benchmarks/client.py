"""A small HTTP client for load. It shares two cores with the server, and httpx would take one."""

import asyncio
import ssl

import orjson


class SecurePort(int):
    """A port that serves HTTPS, with the certificate that a device installs to trust it."""

    def __new__(cls, number, certificate):
        port = super().__new__(cls, number)
        port.trust = ssl.create_default_context(cadata=certificate)
        return port


class Connection:
    """One kept-alive connection to the server on loopback."""

    def __init__(self, port):
        self.port = port
        self.token = ""
        self.writer = None

    async def _send(self, method, path, body=None):
        if self.writer is None or self.reader.at_eof():
            self.close()
            self.reader, self.writer = await asyncio.open_connection(
                "127.0.0.1", self.port, ssl=getattr(self.port, "trust", None)
            )
        content = b"" if body is None else orjson.dumps(body)
        head = (
            f"{method} /api/v1/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Authorization: Bearer {self.token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(content)}\r\n\r\n"
        )
        self.writer.write(head.encode() + content)
        return await self.reader.readuntil(b"\r\n\r\n")

    async def exchange(self, method, path, body=None):
        """The response's status and bytes."""
        head = await self._send(method, path, body)
        length = int(head.partition(b"content-length: ")[2].partition(b"\r")[0])
        return int(head[9:12]), await self.reader.readexactly(length)

    async def request(self, method, path, body=None):
        """The response's JSON. Any status but 200 to 202 is an error."""
        status, content = await self.exchange(method, path, body)
        if status not in (200, 201, 202):
            raise RuntimeError(f"{method} {path}: {content[:200]}")
        return orjson.loads(content)

    async def open_stream(self, path):
        """An iterator over (event, data), once the server has made its first read for it."""
        head = await self._send("GET", path)
        if head[9:12] != b"200":
            raise RuntimeError(f"GET {path}: {head[:12]}")
        return self._events(await self.reader.readline())

    async def _events(self, size_line):
        pending = b""
        while size := int(size_line, 16):
            pending += (await self.reader.readexactly(size + 2))[:-2]
            *frames, pending = pending.split(b"\n\n")
            for frame in frames:
                if frame.startswith(b"event: "):
                    yield frame[7 : frame.index(b"\n")], orjson.loads(frame.partition(b"data: ")[2])
            size_line = await self.reader.readline()

    def close(self):
        if self.writer:
            self.writer.close()
        self.writer = None


class Pupil:
    """A pupil's device: one connection for requests, and one for `me/stream/`."""

    def __init__(self, port):
        self.calls, self.stream = Connection(port), Connection(port)

    async def sign_in(self, code):
        response = await self.calls.request("POST", "auth/login/", {"code": code})
        self.id = response["me"]["id"]
        self.calls.token = self.stream.token = response["token"]
        await self.listen()

    async def listen(self):
        self.events = await self.stream.open_stream("me/stream/")

    def is_to_move(self, game):
        return game["turn"] and game["seats"][game["turn"]["seat"]]["player"]["id"] == self.id

    def close(self):
        self.calls.close()
        self.stream.close()


async def sign_in_all(port, codes, kind=Pupil):
    pupils = [kind(port) for _ in codes]
    at_a_time = asyncio.Semaphore(20)

    async def sign_in(pupil, code):
        async with at_a_time:
            await pupil.sign_in(code)

    await asyncio.gather(*map(sign_in, pupils, codes))
    return pupils
