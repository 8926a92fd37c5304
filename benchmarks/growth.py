"""How costs grow with the length of a game, the stored rolls and the entrants."""

import argparse
import itertools
import statistics
import time
import timeit

from benchmarks.school import import_pupils, running, start_and_seat
from benchmarks.years_store import empty_stack, store_school
from tests.support.calls import next_move

SAMPLE = 400
READS = 21
LONG_GAME = 5000
PUPILS = 120
ROLLS_A_WEEK = 19 * PUPILS


class Endless:
    """A game that one client plays alone, timing each move."""

    def __init__(self, head, earlier_moves=0):
        self.head, self.times = head, []
        self.player = head.post("players/", {"first_name": "Ann"})["id"]
        self.game = head.start_game([self.player], {"game": "climbup", "target": 10_000})
        for _ in range(earlier_moves):
            self.move()

    def move(self):
        began = time.perf_counter()
        self.game = self.head.post(f"games/{self.game['id']}/moves/", next_move(self.game))["game"]
        self.times.append(1000 * (time.perf_counter() - began))


def moves(rolls):
    with running(embedded=False) as (_, empty), empty_stack(embedded=False) as stack:
        stored = store_school(stack, PUPILS, 1 + rolls // ROLLS_A_WEEK)["Roll"]
        head = stack.start_founded("--workers", 1)
        Endless(head, SAMPLE)  # This warms the server up, as the long game does the other.
        games = Endless(empty), Endless(empty, LONG_GAME), Endless(head)
        # In turn, since a machine's speed drifts by more than the differences looked for.
        for _ in range(SAMPLE):
            for game in games:
                game.move()
    early, late, full = (statistics.median(game.times[-SAMPLE:]) for game in games)
    print(
        f"a move: {early:.2f} ms in a new game, {late:.2f} ms after {LONG_GAME:,} moves,", end=" "
    )
    print(f"{full:.2f} ms with {stored:,} rolls stored")


def rounds(entrants):
    with running(embedded=False) as (_, head):
        classrooms = import_pupils(head, entrants)
        body = {"name": "Cup", "rules": {"game": "rummyup", "turns": 4}, "turn_seconds": None}
        path = f"tournaments/{head.post('tournaments/', body)['id']}/"
        marks = [time.perf_counter()]
        head.post(f"{path}entrants/", {"classrooms": classrooms}, 200)
        marks.append(time.perf_counter())
        start_and_seat(head, path)
        marks.append(time.perf_counter())
        reads = timeit.repeat(lambda: head.get(f"{path}standings/"), number=1, repeat=READS)
    entering, seating = (end - start for start, end in itertools.pairwise(marks))
    print(
        f"{entrants:,} entrants: entered in {entering:.2f} s, seated in {seating:.2f} s,", end=" "
    )
    print(f"a page of standings in {1000 * statistics.median(reads):.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rolls", type=int, default=1_000_000)
    parser.add_argument("--entrants", type=int, default=2000)
    options = parser.parse_args()
    moves(options.rolls)
    rounds(options.entrants)
    rounds(10 * options.entrants)


if __name__ == "__main__":
    main()
