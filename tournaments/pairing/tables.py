"""Seating for the `points` format."""

import math
import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def table_sizes(entrants: int, size: int) -> list[int]:
    """Sizes that differ by at most one, where nobody sits alone unless the size is 1."""
    if entrants == 0:
        return []
    tables = math.ceil(entrants / size)
    if size > 1:
        tables = max(1, min(tables, entrants // 2))
    smaller, larger_tables = divmod(entrants, tables)
    return [smaller + (table < larger_tables) for table in range(tables)]


def seat_tables(entrants: Sequence[T], *, size: int, seed: str) -> list[list[T]]:
    waiting = list(entrants)
    random.Random(seed).shuffle(waiting)
    return [[waiting.pop() for _ in range(seats)] for seats in table_sizes(len(waiting), size)]
