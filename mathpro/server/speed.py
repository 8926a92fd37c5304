"""How fast this machine is, and so how large a tournament it is likely to carry."""

import os
import timeit
from functools import cache

from mathpro.core import sql

WEB_PROCESSES = "MATHPRO_WEB_PROCESSES"
"""Where `serve` tells each of its processes how many there are."""

# The tables that were carried, times that machine's milliseconds. See docs/performance.md.
ON_SQLITE = 1600
FOR_EACH_WEB_PROCESS = 1600


def milliseconds_for_standard_work() -> float:
    """What `python -m timeit 'sum(i*i for i in range(100000))'` gives."""
    return 1000 * min(timeit.repeat("sum(i*i for i in range(100000))", repeat=10, number=1))


@cache
def tables_carried() -> int:
    """Each table has one child moving at a time, so it is tables that count and not pupils."""
    processes = min(int(os.environ.get(WEB_PROCESSES, 1)), os.cpu_count() or 1)
    work = FOR_EACH_WEB_PROCESS * processes if sql.is_postgresql() else ON_SQLITE
    return max(10, int(round(work / milliseconds_for_standard_work(), -1)))
