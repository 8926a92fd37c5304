"""What refusing a request over each limit costs, and what a runaway client does to the others."""

import argparse
import asyncio
import json
import multiprocessing
import time
from collections import Counter
from functools import partial
from uuid import uuid4

import uvloop

from benchmarks.client import Connection, sign_in_all
from benchmarks.school import enrol, percentile, running, web_peak_megabytes
from tests.support.calls import next_move

RULES = {"game": "climbup", "turns": 50}
PUPILS = 30
FLOOD_CONNECTIONS = 50
FLOOD_SECONDS = 8


def over_limits(tournament):
    plan = {"name": "Cup", "rules": RULES}
    yield "a body of 2 MB", "players/", json.dumps({"first_name": "x" * 2_000_000})
    yield "a body of 200 MB", "players/", (b" " * 1_000_000 for _ in range(200))
    yield "500,000 levels", "players/", "[" * 500_000
    yield "21 levels", "players/", '{"a":' * 21 + "1" + "}" * 21
    yield "a name of 150,000 letters", "players/", json.dumps({"first_name": "é" * 150_000})
    entrants = {"players": [str(uuid4()) for _ in range(20_001)]}
    yield "20,001 entrants", f"tournaments/{tournament}/entrants/", json.dumps(entrants)
    yield "51 rounds", "tournaments/", json.dumps(plan | {"rounds": 51})
    yield "a turn of 4 s", "tournaments/", json.dumps(plan | {"turn_seconds": 4})


def refuse(stack, head):
    tournament = head.post("tournaments/", {"name": "Cup", "rules": RULES})["id"]
    peak = web_peak_megabytes(stack)
    for label, path, content in over_limits(tournament):
        began = time.perf_counter()
        response = head.http.post(
            path, content=content, headers={"content-type": "application/json"}
        )
        milliseconds = 1000 * (time.perf_counter() - began)
        print(
            f"{label:28}{milliseconds:5.0f} ms  {response.status_code} {response.json()['detail']}"
        )
    print(f"the server's peak memory grew by {web_peak_megabytes(stack) - peak:.0f} MB")


async def flood(port, token, request):
    """How many of each status a client got by never waiting, on many connections."""
    statuses = Counter()
    until = time.monotonic() + FLOOD_SECONDS

    async def repeat():
        connection = Connection(port)
        connection.token = token
        while time.monotonic() < until:
            status, _ = await connection.exchange(*request)
            statuses[status] += 1

    await asyncio.gather(*(repeat() for _ in range(FLOOD_CONNECTIONS)))
    return dict(statuses)


def run_flood(*arguments):
    return uvloop.run(flood(*arguments))


async def play(port, codes):
    """The milliseconds of each move, as a class plays at two moves a second each."""
    times = []
    until = time.monotonic() + FLOOD_SECONDS

    async def play_alone(number, pupil):
        game = await pupil.calls.request("POST", "games/", {"rules": RULES, "players": [pupil.id]})
        await asyncio.sleep(0.5 * number / len(codes))
        while time.monotonic() < until:
            await asyncio.sleep(0.5)
            began = time.perf_counter()
            path = f"games/{game['id']}/moves/"
            game = (await pupil.calls.request("POST", path, next_move(game)))["game"]
            times.append(1000 * (time.perf_counter() - began))
        pupil.close()

    pupils = await sign_in_all(port, codes)
    await asyncio.gather(*(play_alone(*each) for each in enumerate(pupils)))
    return times


def others_moves(port, codes):
    p50, p99 = map(partial(percentile, uvloop.run(play(port, codes))), (0.5, 0.99))
    return f"others' moves p50 {p50:.0f} ms, p99 {p99:.0f} ms"


def run_away(stack, head):
    *codes, runaways_code = enrol(head, PUPILS + 1)[1]
    runaway = stack.sign_in(code=runaways_code)
    game = runaway.start_game([runaway], RULES)["id"]
    floods = {
        "reads": ("GET", "games/"),
        "refused moves": ("POST", f"games/{game}/moves/", {"action": "bank", "version": 9}),
        "new games": ("POST", "games/", {"rules": RULES, "players": [runaway.id]}),
    }
    # To warm the server up. `first_seconds` measures it cold.
    others_moves(stack.port, codes)
    print(f"{'no runaway':28}{others_moves(stack.port, codes)}")
    with multiprocessing.Pool(1) as elsewhere:
        for label, request in floods.items():
            statuses = elsewhere.apply_async(run_flood, (stack.port, runaway.token, request))
            print(f"{label:28}{others_moves(stack.port, codes)}; it got {statuses.get(60)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--embedded", action="store_true")
    with running(embedded=parser.parse_args().embedded) as (stack, head):
        refuse(stack, head)
        run_away(stack, head)


if __name__ == "__main__":
    main()
