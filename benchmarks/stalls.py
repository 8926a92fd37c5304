"""What one person can cost the others, on a laptop: endless games, solves, bots and downloads."""

import time
from contextlib import contextmanager
from datetime import datetime

import psutil

from benchmarks.school import enrol, running
from tests.support.stack import wait_for

SECONDS = 20
DOWNLOADS = 12


@contextmanager
def cpu_of(stack, what):
    web = psutil.Process(stack.processes["web"].pid)
    before, began = sum(web.cpu_times()[:2]), time.monotonic()
    yield
    used, took = sum(web.cpu_times()[:2]) - before, time.monotonic() - began
    print(f"{what}: {used:.1f} s of CPU in {took:.1f} s", flush=True)


def add_bots(head, count, kind):
    return [head.post("players/", {"first_name": "Bot", "bot": kind})["id"] for _ in range(count)]


def abandoned_races(stack, head, pupil):
    bots = add_bots(head, 2, "steady")
    for game in "climbup", "rummyup":
        with cpu_of(stack, f"{game} to 10,000, left to two bots"):
            started = pupil.start_game([pupil, *bots], {"game": game, "target": 10_000})
            pupil.move(started, "resign")
            wait_for(lambda id=started["id"]: pupil.get(f"games/{id}/")["ended_at"])


def many_solves(stack, head, pupil):
    [bot] = add_bots(head, 1, "steady")
    with cpu_of(stack, "advice in races to 171 ... 200, and a minute after"):
        for target in range(171, 201):
            game = pupil.start_game(
                [pupil, bot], {"game": "climbup", "target": target}, coach="advice"
            )
            pupil.request("GET", f"games/{game['id']}/advice/")
        time.sleep(60)


def crowd_of_bots(stack, head, pupil):
    head.start_game(add_bots(head, 200, "perfect"), {"game": "rummyup", "turns": 50})
    games = [
        pupil.start_game([pupil], {"game": "climbup", "turns": 1}, turn_seconds=5 + n)
        for n in range(SECONDS)
    ]
    time.sleep(SECONDS + 8)
    late = [
        datetime.fromisoformat(pupil.get(f"games/{game['id']}/")["ended_at"])
        - datetime.fromisoformat(game["turn"]["deadline"])
        for game in games
    ]
    print(f"timeouts beside 200 perfect bots: at worst {max(late).total_seconds():.1f} s late")


def cancelled_downloads(stack, head, pupil):
    bots = add_bots(head, 100, "bold")
    for _ in range(2):
        game = head.start_game(bots, {"game": "climbup", "turns": 50})
        wait_for(lambda id=game["id"]: head.get(f"games/{id}/")["ended_at"], 300)
    with cpu_of(stack, "one whole download"):
        print(head.request("GET", "rolls/?format=csv").text.count("\n"), "rolls")
    with cpu_of(stack, f"{DOWNLOADS} cancelled downloads"):
        for _ in range(DOWNLOADS):
            with head.http.stream("GET", "rolls/?format=csv") as download:
                next(download.iter_bytes())
        time.sleep(3)


def main():
    for scenario in abandoned_races, many_solves, crowd_of_bots, cancelled_downloads:
        with running(embedded=True) as (stack, head):
            scenario(stack, head, stack.sign_in(code=enrol(head, 1)[1][0]))


if __name__ == "__main__":
    main()
