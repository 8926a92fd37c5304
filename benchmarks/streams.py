"""The memory, threads and CPU of one web process that holds 5,000 pupils' idle streams."""

import argparse
import asyncio

import psutil
import uvloop

from benchmarks.client import sign_in_all
from benchmarks.school import enrol, running, web_megabytes

IDLE_SECONDS = 20


async def hold(stack, codes):
    before = web_megabytes(stack)
    pupils = []
    for first in range(0, len(codes), 100):
        for pupil in await sign_in_all(stack.port, codes[first : first + 100]):
            pupil.calls.close()
            pupils.append(pupil)
    web = psutil.Process(stack.processes["web"].pid)
    web.cpu_percent()
    await asyncio.sleep(IDLE_SECONDS)
    still_open = sum(
        b"heartbeat" in each
        for each in await asyncio.gather(*(p.stream.reader.read(999) for p in pupils))
    )
    print(
        f"{still_open} streams: {web_megabytes(stack):.0f} MB ({before:.0f} MB before them),",
        end=" ",
    )
    print(f"{web.num_threads()} threads, {web.cpu_percent():.0f}% of a core")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--streams", type=int, default=5000)
    parser.add_argument("--embedded", action="store_true")
    options = parser.parse_args()
    with running(embedded=options.embedded) as (stack, head):
        uvloop.run(hold(stack, enrol(head, options.streams)[1]))


if __name__ == "__main__":
    main()
