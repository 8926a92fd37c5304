"""How fast this machine is."""

import time
import timeit


def milliseconds_for_standard_work() -> float:
    """As `python -m timeit 'sum(i*i for i in range(100000))'`, but not counting others' work."""
    timer = timeit.Timer("sum(i*i for i in range(100000))", timer=time.thread_time)
    return 1000 * min(timer.repeat(repeat=3, number=10)) / 10
