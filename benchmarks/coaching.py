"""The coach over HTTP on one laptop, and what a round's reviews do to moves.

Run: python -m benchmarks.coaching [--games N]. Times are in milliseconds.
"""

import argparse
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from time import perf_counter

from tests.support.calls import next_move
from tests.support.stack import Remote, Stack, wait_for
from tests.support.tournaments import start_tournament

RULES = {"game": "rummyup", "turns": 4}
SAMPLES = 300


def summary(times: list[float]) -> str:
    times = sorted(times)
    return f"median {times[len(times) // 2]:.1f}, p99 {times[len(times) * 99 // 100]:.1f}"


def timed(call: Callable[[], object]) -> float:
    started = perf_counter()
    call()
    return 1000 * (perf_counter() - started)


def play(head: Remote, pupil: str) -> Iterator[tuple[str, float]]:
    """Game after game: its id and the time of a move, after each move that leaves it open."""
    while True:
        game = head.start_game([pupil], RULES | {"turns": 50}, coach="advice")
        while True:
            started = perf_counter()
            game = head.post(f"games/{game['id']}/moves/", next_move(game))["game"]
            if not game["turn"]:
                break
            yield game["id"], 1000 * (perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="four-seat games in the round")
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory() as folder, Stack(folder) as stack:
        head = stack.start()
        moves = play(head, head.post("players/", {"first_name": "Ann"})["id"])
        for route in "odds", "advice":
            paths = (f"games/{id}/{route}/" for id, _ in islice(moves, SAMPLES + 1))
            first, *warm = (timed(lambda path=path: head.get(path)) for path in paths)
            print(f"{route}: first {first:.0f}, then {summary(warm)}")

        bot = {"first_name": "Bot", "bot": "steady"}
        bots = [head.post("players/", bot)["id"] for _ in range(4 * games)]
        skill = f"{start_tournament(head, bots, rules=RULES, rounds=1)}skill-standings/"
        wait_for(lambda: head.get(skill.rpartition("skill")[0])["status"] == "finished", 900)
        wait_for(lambda: head.request("GET", skill).status_code == 200, 900)
        print(f"skill standings of {len(bots)}: {timed(lambda: head.get(skill)):.0f}")
        print(f"moves, no reviews due: {summary([time for _, time in islice(moves, SAMPLES)])}")

        # Bots finish one table after another. Children finish together, which is harder.
        [file] = Path(folder).rglob("*.sqlite3")
        with closing(sqlite3.connect(file, timeout=30)) as database, database:
            database.execute("DELETE FROM coaching_reviewpart")
            database.execute("DELETE FROM coaching_seattotal")
            database.execute("UPDATE coaching_review SET ready = 0, counted = 0, moves_done = 0")
        started, times = perf_counter(), []
        while head.request("GET", skill).status_code == 202:
            times += [time for _, time in islice(moves, 100)]
        print(f"moves, {games} reviews due: {summary(times)}")
        print(f"all reviewed after {1000 * (perf_counter() - started):.0f}")


if __name__ == "__main__":
    main()
