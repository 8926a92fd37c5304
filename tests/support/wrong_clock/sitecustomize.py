"""On PYTHONPATH, this sets a process's wall clock wrong by the seconds in the file WRONG_CLOCK."""

import os
import threading
import time
from pathlib import Path

import time_machine


def wanted():
    return float(Path(os.environ["WRONG_CLOCK"]).read_text())


def follow(offset):
    while True:
        time.sleep(0.05)
        if (step := wanted() - offset) != 0:
            offset += step
            clock.shift(step)


clock = time_machine.travel(time.time() + wanted()).start()
threading.Thread(target=follow, args=[wanted()], daemon=True).start()
