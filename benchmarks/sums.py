"""The server's CPU for a tournament day with every sum answered, against the same day without."""

import argparse

from benchmarks.day import Plan, add_options, open_school, plan_of
from benchmarks.school import show_ratios


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=600)
    parser.add_argument("--pairs", type=int, default=5)
    parser.add_argument("--at-once", action="store_true", help="send each answer by itself")
    add_options(parser, Plan(rounds=1, think_seconds=1))
    options = parser.parse_args()
    ratios = []
    with open_school(options.pupils, embedded=options.embedded, workers=options.workers) as school:
        school.hold_day(Plan(rounds=1, turns=1, think_seconds=0.2, sums="all"))
        for pair in range(options.pairs):
            cost = {}
            for sums in ("off", "all") if pair % 2 else ("all", "off"):
                day = school.hold_day(plan_of(options, sums=sums, answers_at_once=options.at_once))
                # The dice make one day a little longer than another.
                cost[sums] = day.cpu_seconds / len(day.latencies)
                print(
                    f"sums {sums}: {len(day.latencies)} moves, {day.answers} answers, "
                    f"{day.cpu_seconds:.1f} s of CPU",
                    flush=True,
                )
            ratios.append(cost["all"] / cost["off"])
    show_ratios("CPU with sums", ratios)


if __name__ == "__main__":
    main()
