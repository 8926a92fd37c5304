"""Tournament day: pupils sign in, hold a stream, think and play, while a board watches."""

import argparse
import asyncio
import gc
import random
import secrets
import time
from collections import defaultdict

import uvloop

from benchmarks.client import Connection, Pupil, sign_in_all
from benchmarks.school import enrol, percentile, running, web_megabytes
from tests.support.calls import next_move
from tests.support.tournaments import check_points_tournament

ROUNDS = 3


class Day:
    """What the devices saw, and when."""

    def __init__(self, think_seconds):
        self.think_seconds = think_seconds
        self.random = random.Random(1)
        self.latencies = []
        self.last_move = defaultdict(float)
        self.last_seated = defaultdict(float)
        self.on_board = {}

    async def play(self, pupil):
        games, moved_to = [], 0
        async for event, data in pupil.events:
            if event == b"tournament":
                if data["status"] == "finished":
                    return
                continue
            game = data["game"]
            if game["id"] not in games:
                games.append(game["id"])
                moved_to = 0
                self.last_seated[len(games)] = time.perf_counter()
            while (
                game["id"] == games[-1] and game["version"] >= moved_to and pupil.is_to_move(game)
            ):
                await asyncio.sleep(self.think_seconds * self.random.uniform(0.5, 1.5))
                body = next_move(game) | {"salt": secrets.token_hex(8)}
                began = self.last_move[len(games)] = time.perf_counter()
                game = (await pupil.calls.request("POST", f"games/{game['id']}/moves/", body))[
                    "game"
                ]
                self.latencies.append(time.perf_counter() - began)
                moved_to = game["version"]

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
            for round in range(1, ROUNDS + 1)
        ]


async def hold(stack, head, tournament, codes, day):
    began = time.perf_counter()
    pupils = await sign_in_all(stack.port, codes, Pupil)
    print(f"{len(pupils)} pupils signed in and listening in {time.perf_counter() - began:.1f} s")
    board = await Connection(stack.port).open_stream(f"boards/{tournament['board_key']}/stream/")
    head.post(f"tournaments/{tournament['id']}/start/", status=202)
    async with asyncio.timeout(1800):
        await asyncio.gather(day.watch(board), *map(day.play, pupils))
    return [pupil.id for pupil in pupils]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=2000)
    parser.add_argument("--embedded", action="store_true")
    parser.add_argument("--workers", type=int, default=2, help="web processes, unless embedded")
    parser.add_argument("--turns", type=int, default=2)
    parser.add_argument("--think", type=float, default=3, help="mean seconds a move")
    options = parser.parse_args()
    # A pause of this process would count as the server's.
    gc.disable()
    with running(embedded=options.embedded, workers=1 if options.embedded else options.workers) as (
        stack,
        head,
    ):
        classrooms, codes = enrol(head, options.pupils)
        rules = {"game": "rummyup", "turns": options.turns, "hot_dice_duty": False}
        settings = {"name": "Cup", "rules": rules, "rounds": ROUNDS, "break_seconds": 0}
        tournament = head.post("tournaments/", settings)
        path = f"tournaments/{tournament['id']}/"
        head.post(f"{path}entrants/", {"classrooms": classrooms}, 200)
        day = Day(options.think)
        # Any refused or failed request ends the run with its error.
        players = uvloop.run(hold(stack, head, tournament, codes, day))
        megabytes = web_megabytes(stack)
        check_points_tournament(head, path, players)
    p50, p99, worst = (1000 * percentile(day.latencies, share) for share in (0.5, 0.99, 1))
    print(
        f"{len(day.latencies)} moves, no errors: "
        f"p50 {p50:.0f} ms, p99 {p99:.0f} ms, worst {worst:.0f} ms"
    )
    print("round turnarounds:", ", ".join(f"{seconds:.2f} s" for seconds in day.turnarounds()))
    print(f"web memory {megabytes:.0f} MB; standings equal a recount")


if __name__ == "__main__":
    main()
