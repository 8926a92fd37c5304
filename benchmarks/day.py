"""Tournament day: pupils sign in, hold a stream, think and play, while a board watches."""

import argparse
import asyncio
import gc
import math
import random
import secrets
import time
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import dataclass

import uvloop

from benchmarks.client import Connection, sign_in_all
from benchmarks.school import (
    import_pupils,
    percentile,
    pupil_ids,
    running,
    server_cpu,
    web_megabytes,
)
from tests.support.calls import next_move
from tests.support.stack import wait_for
from tests.support.tournaments import check_points_tournament

TABLE_SIZE = 4
LIMIT_MS = 100


@dataclass(frozen=True)
class Plan:
    rounds: int = 3
    turns: int = 2
    think_seconds: float = 3
    sums: str = "off"
    answers_at_once: bool = False
    """Send each answer by itself. The browser client sends about a turn's together."""
    may_be_slow: float = math.inf
    """The day is called off once more moves than this have taken LIMIT_MS."""


class TooSlow(Exception):
    pass


class Day:
    """What the devices saw, and when."""

    def __init__(self, plan):
        self.plan = plan
        self.slow = 0
        self.random = random.Random(1)
        self.latencies = []
        self.answers = 0
        self.cpu_seconds = 0.0
        self.last_move = defaultdict(float)
        self.last_seated = defaultdict(float)
        self.on_board = {}

    async def play(self, pupil):
        games, moved_to = [], 0
        async for event, data in pupil.events:
            if event == b"tournament" and data["status"] == "finished":
                return
            if event != b"game":
                continue
            game = data["game"]
            if game["id"] not in games:
                games.append(game["id"])
                moved_to = 0
                self.last_seated[len(games)] = time.perf_counter()
            if game["id"] == games[-1] and game["version"] >= moved_to and pupil.is_to_move(game):
                moved_to = await self._take_turn(pupil, game, len(games))

    async def _take_turn(self, pupil, game, round):
        answers = []
        while pupil.is_to_move(game):
            await asyncio.sleep(self.plan.think_seconds * self.random.uniform(0.5, 1.5))
            body = next_move(game) | {"salt": secrets.token_hex(8)}
            began = self.last_move[round] = time.perf_counter()
            made = await pupil.calls.request("POST", f"games/{game['id']}/moves/", body)
            self.latencies.append(time.perf_counter() - began)
            self.slow += 1000 * self.latencies[-1] >= LIMIT_MS
            if self.is_called_off:
                raise TooSlow
            game, move = made["game"], made["move"]
            answers += [
                {"move": move["number"], "sum": n, "value": each["answer"], "milliseconds": 2500}
                for n, each in enumerate(move["sums"] if self.plan.sums == "all" else ())
            ]
            while answers and self.plan.answers_at_once:
                await self._send_answers(pupil, game, [answers.pop(0)])
        if answers:
            await self._send_answers(pupil, game, answers)
        return game["version"]

    @property
    def is_called_off(self):
        return self.slow > self.plan.may_be_slow

    async def _send_answers(self, pupil, game, answers):
        await pupil.calls.request("POST", f"games/{game['id']}/answers/", {"answers": answers})
        self.answers += len(answers)

    async def watch(self, board):
        async for _, data in board:
            finished = data["status"] == "finished"
            self.on_board.setdefault(data["current_round"] - 1 + finished, time.perf_counter())
            if finished:
                return

    def turnarounds(self):
        """From each round's last move until the board has moved on and every pupil is seated."""
        return [
            max(self.on_board[round], self.last_seated[round + 1]) - self.last_move[round]
            for round in range(1, self.plan.rounds + 1)
        ]

    def milliseconds(self, share):
        return 1000 * percentile(self.latencies, share)


class School:
    """Pupils on a running server, who can have one day after another."""

    def __init__(self, stack, head, loop, size):
        self.stack, self.head, self.loop = stack, head, loop
        import_pupils(head, size)
        self.ids, self.pupils = pupil_ids(head), []

    async def _sign_in(self, ids):
        """Each pupil signs in on the first day that needs them."""
        office = Connection(self.stack.port)
        office.token = self.head.token
        codes = [(await office.request("GET", f"players/{id}/card/"))["code"] for id in ids]
        self.pupils += await sign_in_all(self.stack.port, codes)
        for each in office, *self.pupils:
            each.close()

    def hold_day(self, plan, size=None):
        """Any refused or failed request, or wrong standings, ends the run with its error."""
        ids = self.ids[:size]
        self.loop.run(self._sign_in(ids[len(self.pupils) :]))
        pupils, day = self.pupils[:size], Day(plan)
        rules = {"game": "rummyup", "turns": plan.turns, "hot_dice_duty": False}
        settings = {"rounds": plan.rounds, "table_size": TABLE_SIZE, "sums": plan.sums}
        cup = self.head.post(
            "tournaments/", {"name": "Cup", "rules": rules, "break_seconds": 0, **settings}
        )
        path = f"tournaments/{cup['id']}/"
        self.head.post(f"{path}entrants/", {"players": ids}, 200)
        # A pause of this process would count as the server's.
        gc.collect()
        gc.disable()
        self.loop.run(self._play(day, pupils, cup))
        if day.is_called_off:
            # It may have been called off at its very last move.
            assert self.head.request("POST", f"{path}cancel/").status_code in (202, 409)
            # A job voids its games, and must not run into the next measurement.
            paused = f"games/?tournament={cup['id']}&status=paused&page_size=1"
            wait_for(lambda: not self.head.get(paused)["results"], 300)
        else:
            check_points_tournament(self.head, path, ids)
        # Nor must the reviews of its games, which would take minutes.
        assert self.stack.run("shell", "-c", "Review.objects.update(counted=True)").returncode == 0
        return day

    async def _play(self, day, pupils, cup):
        for first in range(0, len(pupils), 20):
            await asyncio.gather(*(pupil.listen() for pupil in pupils[first : first + 20]))
        board = Connection(self.stack.port)
        standings = await board.open_stream(f"boards/{cup['board_key']}/stream/")
        await asyncio.sleep(1)
        used = sum(server_cpu(self.stack).values())
        self.head.post(f"tournaments/{cup['id']}/start/", status=202)
        try:
            async with asyncio.timeout(1800), asyncio.TaskGroup() as devices:
                for each in day.watch(standings), *map(day.play, pupils):
                    devices.create_task(each)
        except* TooSlow:
            pass
        day.cpu_seconds = sum(server_cpu(self.stack).values()) - used
        for each in board, *pupils:
            each.close()


@contextmanager
def open_school(size, *, embedded, workers):
    with (
        running(embedded=embedded, workers=1 if embedded else workers) as (stack, head),
        asyncio.Runner(loop_factory=uvloop.new_event_loop) as loop,
    ):
        yield School(stack, head, loop, size)


def add_options(parser, plan):
    parser.add_argument("--embedded", action="store_true")
    parser.add_argument("--workers", type=int, default=2, help="web processes, unless embedded")
    parser.add_argument("--rounds", type=int, default=plan.rounds)
    parser.add_argument("--turns", type=int, default=plan.turns)
    parser.add_argument(
        "--think", type=float, default=plan.think_seconds, help="mean seconds a move"
    )


def plan_of(options, **more):
    return Plan(options.rounds, options.turns, options.think, **more)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=2000)
    parser.add_argument("--sums", choices=["off", "all"], default="off")
    add_options(parser, Plan())
    options = parser.parse_args()
    with open_school(options.pupils, embedded=options.embedded, workers=options.workers) as school:
        day = school.hold_day(plan_of(options, sums=options.sums))
        megabytes = web_megabytes(school.stack)
    p50, p99, worst = map(day.milliseconds, (0.5, 0.99, 1))
    print(
        f"{len(day.latencies)} moves, no errors: "
        f"p50 {p50:.0f} ms, p99 {p99:.0f} ms, worst {worst:.0f} ms"
    )
    print("round turnarounds:", ", ".join(f"{seconds:.2f} s" for seconds in day.turnarounds()))
    print(f"CPU {day.cpu_seconds:.1f} s; web memory {megabytes:.0f} MB; standings equal a recount")


if __name__ == "__main__":
    main()
