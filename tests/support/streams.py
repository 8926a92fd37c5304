import json
from contextlib import contextmanager
from typing import NamedTuple

import httpx


class Event(NamedTuple):
    name: str
    id: int | None
    data: dict


@contextmanager
def listen(origin, path, token=None, **headers):
    """An iterator over a stream's events, which ends when the stream does."""
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    url = f"{origin}/api/v1/{path}"
    with httpx.stream("GET", url, headers=headers, timeout=30, trust_env=False) as response:
        assert response.headers["Content-Type"] == "text/event-stream", response.read()
        yield parse_events(response.iter_lines())


def parse_events(lines, heartbeats=5):
    """Gives up after a few heartbeats in a row, so that a missing event cannot hang a test."""
    fields, quiet = {}, 0
    for line in lines:
        if line.startswith(":"):
            quiet += 1
            assert quiet < heartbeats, "only heartbeats came"
        elif line:
            name, _, value = line.partition(": ")
            fields[name] = value
        elif fields:
            id = int(fields["id"]) if "id" in fields else None
            yield Event(fields["event"], id, json.loads(fields["data"]))
            fields, quiet = {}, 0
