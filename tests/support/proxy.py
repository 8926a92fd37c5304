"""A school's network on loopback, which a test can make misbehave."""

import socket
import threading
from contextlib import suppress


class Proxy:
    """Passes bytes between its own `port` and the server's."""

    def __init__(self, server_port):
        self.server_port = server_port
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.origin = f"http://127.0.0.1:{self.port}"
        self.lose_answer_to = None
        """Bytes. The next request that holds them is done, and its connection is then cut."""
        self.holds_streams = False
        """As a filter does that waits for the whole of an answer before it passes any on."""
        self.streams_held = 0
        self._sockets = []

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *error):
        _close(self.listener)
        self.cut()

    def cut(self):
        """Drop every open connection."""
        while self._sockets:
            _close(self._sockets.pop())

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self.listener.accept()
                server = socket.create_connection(("127.0.0.1", self.server_port))
                self._sockets += [client, server]
                fate = {}
                for pump in self._send, self._answer:
                    threading.Thread(target=pump, args=(client, server, fate), daemon=True).start()

    def _send(self, client, server, fate):
        with suppress(OSError):
            while data := client.recv(65536):
                if self.lose_answer_to and self.lose_answer_to in data:
                    self.lose_answer_to, fate["lost"] = None, True
                if self.holds_streams and b"/stream/ HTTP" in data:
                    self.streams_held += 1
                    fate["held"] = True
                server.sendall(data)
        _close(server)

    def _answer(self, client, server, fate):
        with suppress(OSError):
            while (data := server.recv(65536)) and "lost" not in fate:
                if "held" not in fate:
                    client.sendall(data)
        _close(client)


def _close(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
