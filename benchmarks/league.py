"""How long a league's table takes to read, and to count, after a whole year of weeks."""

import argparse
from importlib import import_module

from benchmarks.pairing import scratch_database


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=600)
    parser.add_argument("--divisions", type=int, default=6)
    parser.add_argument("--weeks", type=int, default=30)
    given = parser.parse_args()
    with scratch_database():
        # It imports models, which have to wait for the settings.
        import_module("benchmarks.league_weeks").time_league(**vars(given))


if __name__ == "__main__":
    main()
