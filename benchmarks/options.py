"""Mean time to find the options for eleven fresh dice. Run: python -m benchmarks.options"""

import platform
import random
from time import perf_counter

from games.rules import find_options, melds, parse_rules

ROLLS = 20_000


def main() -> None:
    chance = random.Random(0)
    dice = parse_rules({"game": "rummyup"}).dice
    times = []
    for _ in range(ROLLS):
        rolled = {die.id: chance.choice(die.faces) for die in dice}
        # A remembered answer would flatter the figure.
        melds._largest_fits.cache_clear()
        started = perf_counter()
        find_options({}, rolled)
        times.append((perf_counter() - started) * 1000)
    times.sort()
    print(
        f"{ROLLS:,} rolls of eleven dice, Python {platform.python_version()}: "
        f"mean {sum(times) / ROLLS:.3f} ms, 99th percentile {times[ROLLS * 99 // 100]:.3f} ms"
    )


if __name__ == "__main__":
    main()
