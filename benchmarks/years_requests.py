"""The requests that `benchmarks.years` times, on a day when a tournament is under way."""

import itertools
import time

from benchmarks.client import Connection
from benchmarks.school import start_and_seat
from tests.support.calls import next_move
from tests.support.stack import PASSWORD

# One week's list has two tournaments, with today's. Five years fill a page of 100, and that is
# fifty times as much to send, so the lists are timed both ways.
SAME_ROWS = "?page_size=2"


class Visitors:
    """The organiser, a teacher and that teacher's class, signed in to one server."""

    def __init__(self, stack, head):
        self.port = stack.port
        rooms = [each["id"] for each in head.list("classrooms/")]
        [last_week] = head.get("tournaments/?page_size=1")["results"]
        account = {"username": "teacher", "password": PASSWORD}
        head.post("staff/", account | {"role": "teacher", "classrooms": rooms[:1]})
        self.tokens = {"organiser": [head.token], "teacher": [stack.sign_in(**account).token]}
        self.games = {}
        for each in head.list(f"players/?classroom={rooms[0]}"):
            pupil = stack.sign_in(code=head.get(f"players/{each['id']}/card/")["code"])
            rules = {"game": "climbup", "target": 10_000}
            self.games[pupil.token] = pupil.start_game([pupil.id], rules)
        self.tokens["pupil"] = list(self.games)
        self.tokens = {who: itertools.cycle(tokens) for who, tokens in self.tokens.items()}

        cup = {"name": "Today", "rules": last_week["rules"], "turn_seconds": None}
        today = head.post("tournaments/", cup | {"entrants": {"classrooms": rooms}})["id"]
        start_and_seat(head, f"tournaments/{today}/")

        self.calls = Connection(self.port)
        read = self._reader
        self.requests = {
            "a move": self._move,
            "me/": read("pupil", "me/"),
            "me/stream/, to its first event": self._first_event,
            "standings": read("teacher", f"tournaments/{last_week['id']}/standings/"),
            "a class's progress": read("teacher", f"classrooms/{rooms[0]}/progress/"),
            "me/tournaments/, the current ones": read("pupil", "me/tournaments/?current=true"),
        }
        for rows, query in ("the newest two", SAME_ROWS), ("a whole page", ""):
            for who in "organiser", "teacher":
                self.requests[f"tournaments/, {who}, {rows}"] = read(who, f"tournaments/{query}")
            self.requests[f"me/tournaments/, {rows}"] = read("pupil", f"me/tournaments/{query}")

    async def milliseconds(self, name):
        began = time.perf_counter()
        await self.requests[name]()
        return 1000 * (time.perf_counter() - began)

    def _reader(self, who, path):
        async def read():
            self.calls.token = next(self.tokens[who])
            status, content = await self.calls.exchange("GET", path)
            assert status == 200, content

        return read

    async def _move(self):
        token = self.calls.token = next(self.tokens["pupil"])
        game = self.games[token]
        made = await self.calls.request("POST", f"games/{game['id']}/moves/", next_move(game))
        self.games[token] = made["game"]

    async def _first_event(self):
        stream = Connection(self.port)
        stream.token = next(self.tokens["pupil"])
        await anext(await stream.open_stream("me/stream/"))
        stream.close()
