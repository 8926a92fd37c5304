"""Pairing, and the turn of a round for 2,000 entrants. Run: python -m benchmarks.pairing

The turn of a round is all that the job does after the last move: it counts the standings, pairs
the next round and starts its games. It runs on a scratch SQLite database.
"""

import os
import tempfile
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from time import process_time

import django

from tests.support.pairing import Field
from tournaments.formats.points import seat_tables
from tournaments.formats.swiss import pair_swiss

CLASS_SIZE = 30
ROUNDS = 7


def time_pairing(label, entrants, pair, rounds=ROUNDS):
    field = Field(entrants, classrooms=max(2, entrants // CLASS_SIZE))
    slowest = rematches = classmates = lean = 0
    for number in range(rounds):
        started = process_time()
        draw = pair(field.all, later_rounds=rounds - number - 1, seed=str(number))
        slowest = max(slowest, process_time() - started)
        rematches += field.rematches(draw)
        classmates += field.classmates(draw)
        field.play(draw)
        lean = max(lean, field.widest_lean())
    print(
        f"{label}, {entrants:,} entrants, {rounds} rounds: slowest {slowest:.2f} s of CPU; "
        f"{rematches} rematches, {classmates} meetings of classmates, "
        f"firsts and lasts within {lean}"
    )


@contextmanager
def scratch_database():
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(MATHPRO_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="mathpro.settings")
        for name in "DATABASE_URL", "REDIS_URL":
            os.environ.pop(name, None)
        django.setup()
        yield


def main():
    time_pairing("Swiss", 2_000, pair_swiss)
    time_pairing("Swiss", 10_000, pair_swiss)
    time_pairing("Swiss", 51, pair_swiss, rounds=50)
    time_pairing("Tables of 4", 2_000, partial(seat_tables, size=4))
    with scratch_database():
        # It imports models, which have to wait for the settings above.
        import_module("benchmarks.rounds").time_rounds()


if __name__ == "__main__":
    main()
