"""How many pupils get through a tournament day with p99 under 100 ms, against boardgame.io.

Each search starts from that server's last answer, and steps up or down until the verdict changes.
"""

import argparse
import statistics
from contextlib import nullcontext
from functools import partial

from benchmarks.day import TABLE_SIZE, Plan, add_options, open_school, plan_of
from benchmarks.peer import installed_peer, run_peer
from benchmarks.school import show_ratios
from mathpro.server.speed import milliseconds_for_standard_work

LIMIT_MS = 100
STEP = 1.2
SMALLEST = 40


def largest_held(p99_of, size, most):
    held, failed = 0, False
    while SMALLEST <= size <= most and not (held and failed):
        if p99_of(size) < LIMIT_MS:
            held, size = size, size * STEP
        else:
            failed, size = True, size / STEP
        size = TABLE_SIZE * round(size / TABLE_SIZE)
    return held


class Rivals:
    def __init__(self, school, peer, plan):
        self.school, self.peer, self.plan = school, peer, plan

    def ours(self, size):
        day = self.school.hold_day(self.plan, size)
        self.moves_a_game = len(day.latencies) / self.plan.rounds / (size / TABLE_SIZE)
        show("MathPro", size, day.milliseconds(0.5), day.milliseconds(0.99))
        return day.milliseconds(0.99)

    def theirs(self, size):
        """Its games have as many moves as ours have just had."""
        found = run_peer(
            self.peer,
            "day.js",
            TABLES=size // TABLE_SIZE,
            SEATS=TABLE_SIZE,
            ROUNDS=self.plan.rounds,
            MOVES=round(self.moves_a_game),
            THINK_SECONDS=self.plan.think_seconds,
        )
        show("boardgame.io", size, found["p50_ms"], found["p99_ms"])
        return found["p99_ms"]


def show(name, size, p50, p99):
    print(f"{name:14}{size:6} pupils   p50 {p50:4.0f} ms   p99 {p99:4.0f} ms", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=5)
    parser.add_argument("--pupils", type=int, default=2000, help="the first size to try")
    parser.add_argument("--peer-pupils", type=int, default=1000, help="0 to leave boardgame.io out")
    parser.add_argument("--most", type=int, default=8000)
    add_options(parser, Plan(rounds=2, turns=1))
    options = parser.parse_args()
    ours, theirs = [options.pupils], [options.peer_pupils]
    search = partial(largest_held, most=options.most)
    with (
        open_school(options.most, embedded=options.embedded, workers=options.workers) as school,
        installed_peer() if options.peer_pupils else nullcontext() as peer,
    ):
        rivals = Rivals(school, peer, plan_of(options))
        for _ in range(options.pairs):
            print(f"timeit: {milliseconds_for_standard_work():.1f} ms")
            ours.append(search(rivals.ours, ours[-1]))
            theirs.append(search(rivals.theirs, theirs[-1]))
    print(f"MathPro carries a median of {statistics.median(ours[1:]):.0f}: {ours[1:]}")
    if all(theirs):
        print(f"boardgame.io carries {statistics.median(theirs[1:]):.0f}: {theirs[1:]}")
        show_ratios("pupils carried", [a / b for a, b in zip(ours[1:], theirs[1:], strict=True)])


if __name__ == "__main__":
    main()
