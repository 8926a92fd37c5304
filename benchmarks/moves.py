"""Moves a second: 32 two-player games at once, each player on a stream, each move awaited.

Runs alternate with boardgame.io on the same PostgreSQL, which needs Node and npm.
"""

import argparse
import asyncio
import time
from contextlib import ExitStack
from pathlib import Path

import uvloop

from benchmarks.client import Pupil, SecurePort, sign_in_all
from benchmarks.peer import installed_peer, run_peer
from benchmarks.school import enrol, percentile, running, show_ratios
from tests.support.stack import ROOT, free_port

GAMES = 32
BATCHES = 2
# Nine turns of banking at 20 come to about 60 moves, the length of the peer's games.
RULES = {"game": "climbup", "turns": 9}
MODES = {
    "--workers 1": {"embedded": False},
    "--workers 2": {"embedded": False, "workers": 2},
    "embedded": {"embedded": True},
}


class Player(Pupil):
    async def play(self, latencies):
        """One game. A turn begins only when this player's own stream says so."""
        moved_to = 0
        async for _, update in self.events:
            game = update["game"]
            if game["status"] != "playing":
                return
            while game["version"] >= moved_to and self.is_to_move(game):
                action = "bank" if game["turn"]["points"] >= 20 else "roll"
                body = {"action": action, "version": game["version"]}
                began = time.perf_counter()
                game = (await self.calls.request("POST", f"games/{game['id']}/moves/", body))[
                    "game"
                ]
                latencies.append(time.perf_counter() - began)
                moved_to = game["version"]


async def measure(port, codes, *, warm_up=BATCHES, batches=BATCHES):
    players = await sign_in_all(port, codes, Player)
    latencies, elapsed = [], 0.0
    for batch in range(-warm_up, batches):
        for first, second in zip(players[::2], players[1::2], strict=True):
            await first.calls.request(
                "POST", "games/", {"rules": RULES, "players": [first.id, second.id]}
            )
        is_warm = batch >= 0
        began = time.perf_counter()
        async with asyncio.timeout(120):
            await asyncio.gather(*(each.play(latencies if is_warm else []) for each in players))
        elapsed += is_warm * (time.perf_counter() - began)
    for player in players:
        player.close()
    return {
        "moves_per_s": len(latencies) / elapsed,
        "p50_ms": 1000 * percentile(latencies, 0.5),
        "p99_ms": 1000 * percentile(latencies, 0.99),
    }


def run_mathpro(**mode):
    with running(**mode) as (stack, head):
        return uvloop.run(measure(stack.port, enrol(head, 2 * GAMES)[1]))


def show(name, result):
    print(f"{name:22}{result['moves_per_s']:6.0f} moves/s", end="")
    print(f"   p50 {result['p50_ms']:4.0f} ms   p99 {result['p99_ms']:4.0f} ms", flush=True)
    return result["moves_per_s"]


def alternate(name, sides, pairs):
    """The first side's rate against the second's. Each is a label's port and its pupils' codes.

    Both stay up, so that the runs of a pair are seconds apart. Each goes first in turn.
    """

    def run(label):
        return uvloop.run(measure(*sides[label], warm_up=0, batches=1))

    first, second = sides
    for label in sides:
        run(label)
    ratios = []
    for pair in range(pairs):
        order = (first, second) if pair % 2 else (second, first)
        rates = {label: show(label, run(label)) for label in order}
        ratios.append(rates[first] / rates[second])
    show_ratios(name, ratios)


def against_checkout(other, pairs):
    for name, mode in MODES.items():
        with ExitStack() as servers:
            sides = {}
            for label, checkout in ("this checkout", ROOT), ("the other", other):
                stack, head = servers.enter_context(running(checkout=checkout, **mode))
                sides[label] = stack.port, enrol(head, 2 * GAMES)[1]
            alternate(name, sides, pairs)


def against_plain_http(pairs):
    """One laptop, by its two ports. The load's own decrypting counts against HTTPS."""
    number = free_port()
    with running("--host", "0.0.0.0", "--tls-port", number, embedded=True) as (stack, head):
        secure = SecurePort(number, head.http.get(f"{stack.origin}/certificate.crt").text)
        codes = enrol(head, 2 * GAMES)[1]
        alternate("HTTPS", {"HTTPS": (secure, codes), "plain HTTP": (stack.port, codes)}, pairs)


def against_peer(pairs):
    ratios = {1: [], 2: []}
    with installed_peer() as folder:
        for _ in range(pairs):
            one = show("MathPro, --workers 1", run_mathpro(embedded=False))
            peer = show("boardgame.io", run_peer(folder, "moves.js"))
            two = show("MathPro, --workers 2", run_mathpro(embedded=False, workers=2))
            ratios[1].append(one / peer)
            ratios[2].append(two / peer)
    for workers, each in ratios.items():
        show_ratios(f"--workers {workers}", each)
    show("MathPro, embedded", run_mathpro(embedded=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=3)
    parser.add_argument("--against", type=Path, help="another checkout, in place of boardgame.io")
    parser.add_argument("--https", action="store_true", help="a laptop's, against its plain HTTP")
    options = parser.parse_args()
    if options.https:
        against_plain_http(options.pairs)
    elif options.against:
        against_checkout(options.against.resolve(), options.pairs)
    else:
        against_peer(options.pairs)


if __name__ == "__main__":
    main()
