"""The longest that each job holds SQLite's write lock, in tournaments of the largest size."""

import argparse
from importlib import import_module

from benchmarks.pairing import scratch_database


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=20_000)
    entrants = parser.parse_args().entrants
    with scratch_database():
        # It imports models, which have to wait for the settings.
        import_module("benchmarks.large_jobs").time_jobs(entrants)


if __name__ == "__main__":
    main()
