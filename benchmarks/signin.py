"""A school signs in from one address. Run: python -m benchmarks.signin

It starts its own server on loopback: SQLite by default, or two web processes on the PostgreSQL
server that DATABASE_URL names. It exits 1 if any right code is refused.
"""

import random
import sys
import tempfile
import threading
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter

import httpx

from tests.support.stack import Remote, Stack

CLASSES, CLASS_SIZE = 20, 30
MISTYPED = 0.2
FLOOD = 2000
AT_ONCE = 30

_own = threading.local()


def enrol(head: Remote) -> list[str]:
    """Add the pupils, and give their codes."""
    rooms = [head.post("classrooms/", {"name": f"Class {n}"})["id"] for n in range(CLASSES)]
    for room in rooms:
        for number in range(CLASS_SIZE):
            head.post("players/", {"first_name": f"Pupil {number}", "classroom": room})
    started = perf_counter()
    for room in rooms:
        head.request("GET", f"classrooms/{room}/cards/?format=html").raise_for_status()
    print(f"A sheet of {CLASS_SIZE} cards: {(perf_counter() - started) / CLASSES * 1000:.0f} ms")
    return [card["code"] for room in rooms for card in head.list(f"classrooms/{room}/cards/")]


def mistype(code: str) -> str:
    return ("C" if code[0] == "A" else "A") + code[1:]


def sign_in(origin: str, code: str) -> tuple[int, float]:
    if not hasattr(_own, "http"):
        # Loading certificates would cost more than the requests do, and this is plain HTTP.
        _own.http = httpx.Client(timeout=30, trust_env=False, verify=False)
    started = perf_counter()
    status = _own.http.post(f"{origin}/api/v1/auth/login/", json={"code": code}).status_code
    return status, (perf_counter() - started) * 1000


def rush(title: str, origin: str, right: Sequence[str], wrong: Sequence[str]) -> int:
    """Send the codes in a shuffled order, and give how many right ones were refused."""
    typed = [*right, *wrong]
    random.Random(0).shuffle(typed)
    started = perf_counter()
    with ThreadPoolExecutor(AT_ONCE) as devices:
        answers = list(devices.map(lambda code: sign_in(origin, code), typed))
    seconds = perf_counter() - started
    print(f"{title}: {len(typed):,} in {seconds:.1f} s, {AT_ONCE} at once")
    for status, count in sorted(Counter(status for status, _ in answers).items()):
        times = sorted(took for answered, took in answers if answered == status)
        median, slow = times[count // 2], times[count * 99 // 100]
        print(f"  {status}: {count:5,}  median {median:.0f} ms, 99th percentile {slow:.0f} ms")
    valid = set(right)
    return sum(
        code in valid and status != 200 for code, (status, _) in zip(typed, answers, strict=True)
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Stack.for_suite(folder) as stack:
        print("PostgreSQL, two web processes" if stack.postgres_url else "SQLite, one process")
        codes = enrol(stack.start(*(["--workers", 2] if stack.postgres_url else [])))
        typos = [mistype(code) for code in codes[: int(len(codes) * MISTYPED)]]
        refused = rush("The whole school, a fifth mistyping first", stack.origin, codes, typos)
        flood = [typos[0]] * FLOOD
        refused += rush("The same under a flood of wrong codes", stack.origin, codes, flood)
    print(f"Right codes refused: {refused}")
    sys.exit(refused > 0)


if __name__ == "__main__":
    main()
