"""The p99 of a server's first 8 s of play, against that of the next 8 s.

Each pair starts every process again. A class signs in as soon as the port opens, and plays at two
moves a second each.
"""

import argparse

import uvloop

from benchmarks.limits import PUPILS, play
from benchmarks.school import enrol, percentile, running, show_ratios


def restart(stack, workers):
    for name in stack.processes.keys() - {"redis"}:
        stack.stop(name)
    if stack.postgres_url:
        stack.start_celery("worker")
        stack.start_celery("beat")
    stack.start_web("--workers", workers)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=5)
    parser.add_argument("--embedded", action="store_true")
    parser.add_argument("--workers", type=int, default=2, help="web processes, unless embedded")
    options = parser.parse_args()
    ratios = []
    with running(embedded=options.embedded) as (stack, head):
        # A class for each pair, since a pupil may have only so many games in progress.
        codes = enrol(head, PUPILS * options.pairs)[1]
        for pair in range(options.pairs):
            restart(stack, 1 if options.embedded else options.workers)
            pupils = codes[pair :: options.pairs]
            first, warm = (percentile(uvloop.run(play(stack.port, pupils)), 0.99) for _ in range(2))
            print(f"p99 at first {first:4.0f} ms, and then {warm:4.0f} ms", flush=True)
            ratios.append(first / warm)
    show_ratios("the first 8 s", ratios)


if __name__ == "__main__":
    main()
