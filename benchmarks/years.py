"""How long a school's requests take with years of its play stored, against one week."""

import argparse
import asyncio
import time
from statistics import median

from benchmarks.school import server_cpu
from benchmarks.years_requests import Visitors
from benchmarks.years_store import WEEKS_A_YEAR, empty_stack, store_school

RUNS = 5
TRIES = 30
SETTLE_SECONDS = 30
IDLE_SECONDS = 60


async def run_pair(servers, name):
    """Each one's median. They take turns, as a machine's speed drifts by more than they differ."""
    times = {server: [] for server in servers}
    for attempt in range(TRIES):
        for server in servers[:: 1 if attempt % 2 else -1]:
            times[server].append(await server.milliseconds(name))
    return [median(times[server]) for server in servers]


async def compare(servers):
    runs = {name: [] for name in servers[0].requests}
    for _ in range(RUNS):
        for name, pairs in runs.items():
            pairs.append(await run_pair(servers, name))
    print(f"{'':42}{'one week':>11}{'the years':>11}   ratio: median (range)")
    for name, pairs in runs.items():
        week, years = map(median, zip(*pairs, strict=True))
        ratios = [late / early for early, late in pairs]
        spread = f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
        print(f"{name:42}{week:8.1f} ms{years:8.1f} ms   {spread}")
    for server in servers:
        server.calls.close()


def show(stored):
    print(", ".join(f"{count:,} {name}" for name, count in stored.items() if count), flush=True)


def time_requests(pupils, years, embedded):
    with empty_stack(embedded=embedded) as young, empty_stack(embedded=embedded) as old:
        show(store_school(old, pupils, round(years * WEEKS_A_YEAR), last_week_in=young))
        servers = [Visitors(each, each.start_founded("--workers", 1)) for each in (young, old)]
        asyncio.run(compare(servers))


def time_idling(pupils, years, embedded):
    with empty_stack(embedded=embedded) as stack:
        show(store_school(stack, pupils, round(years * WEEKS_A_YEAR)))
        stack.start_founded("--workers", 1).http.close()
        time.sleep(SETTLE_SECONDS)
        before = server_cpu(stack)
        time.sleep(IDLE_SECONDS)
        used = {
            name: (now - before[name]) / IDLE_SECONDS for name, now in server_cpu(stack).items()
        }
    parts = ", ".join(f"{name} {share:.2%}" for name, share in used.items())
    print(f"Idle: {sum(used.values()):.2%} of one core ({parts})")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=600)
    parser.add_argument("--years", type=float, help="5 by default, or 1 with --idle")
    parser.add_argument("--embedded", action="store_true", help="SQLite, in place of PostgreSQL")
    parser.add_argument("--idle", action="store_true", help="the CPU used with nobody connected")
    given = parser.parse_args()
    measure, years = (time_idling, 1) if given.idle else (time_requests, 5)
    measure(given.pupils, given.years or years, given.embedded)


if __name__ == "__main__":
    main()
