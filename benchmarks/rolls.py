"""Pages, fairness and the CSV over a million rolls, through a real server on PostgreSQL."""

import hashlib
import itertools
import statistics
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from time import perf_counter, sleep
from urllib.parse import urlencode
from uuid import UUID

import psutil
import psycopg

from benchmarks.school import POSTGRES_URL
from benchmarks.years_indexes import without_indexes
from tests.support.stack import PASSWORD, Stack

CLASSES = 22
CLASS_SIZE = 30
REPEATS = 3
MIDWAY = int(datetime(2024, 11, 18, 0, 5, tzinfo=UTC).timestamp() * 1_000_000)
CURSORS = {"first": "", "deep": f"older-{MIDWAY}-0", "deep, going back": f"newer-{MIDWAY}-0"}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Stack(folder, POSTGRES_URL) as stack:
        stack.run("createschool", "Hill", "--username", "head", MATHPRO_PASSWORD=PASSWORD)
        stack.start_redis()
        stack.start_web("--workers", 1)
        callers, filters = fill(stack)
        time_pages(callers, filters)
        server = psutil.Process(stack.processes["web"].pid)
        time_export(callers["organiser"], server)
        time_fairness(callers["organiser"], filters, server)


def fill(stack):
    """Store the rolls. Gives the signed-in callers, and the filters to try, by name."""
    started = perf_counter()
    head = stack.sign_in(username="head", password=PASSWORD)
    classes = [head.post("classrooms/", {"name": f"Class {n}"})["id"] for n in range(CLASSES)]
    pupils = [
        head.post("players/", {"first_name": f"Pupil {n}", "classroom": classes[n // CLASS_SIZE]})
        for n in range(CLASSES * CLASS_SIZE)
    ]
    bot = head.post("players/", {"first_name": "Bot", "bot": "bold"})
    callers = {"organiser": head}
    for number, (name, own) in enumerate(
        {
            "teacher of three classes": classes[1:4],
            "teacher of last year's class": classes[:1],
            "teacher who ran every tournament": classes[4:5],
        }.items()
    ):
        account = {"username": f"teacher{number}", "password": PASSWORD}
        head.post("staff/", account | {"role": "teacher", "classrooms": own})
        callers[name] = stack.sign_in(**account)
    callers["pupil"] = stack.sign_in(code=head.get(f"players/{pupils[40]['id']}/card/")["code"])
    for game in "climbup", "rummyup":
        head.move(head.start_game([pupils[40]["id"]], {"game": game}), "roll")

    with psycopg.connect(stack.env["DATABASE_URL"], autocommit=True) as database:
        database.execute("CREATE TEMP TABLE seated (number int PRIMARY KEY, id uuid)")
        rows = [(number, each["id"]) for number, each in enumerate([bot, *pupils], start=-1)]
        database.cursor().executemany("INSERT INTO seated VALUES (%s, %s)", rows)
        host = callers["teacher who ran every tournament"].id
        database.execute(f"CREATE TEMP TABLE host AS SELECT uuid '{UUID(host)}' AS id")
        load(database)
        [(rolls,)] = database.execute("SELECT count(*) FROM games_roll")
    print(f"Stored {rolls:,} rolls in {perf_counter() - started:.0f} s.")
    return callers, {
        "who": {
            "a pupil": {"player": pupils[40]["id"]},
            "a bot in 5,000 games": {"player": bot["id"]},
            "a pupil with no rolls": {"player": pupils[-1]["id"]},
            "a class": {"classroom": classes[1]},
            "last year's class": {"classroom": classes[0]},
            "a class with no rolls": {"classroom": classes[-1]},
        },
        "where": {
            "a game": {"game": made_id("game", 634)},
            "an old tournament": {"tournament": made_id("tournament", 2)},
            "a tournament of 2,000 tables": {"tournament": made_id("tournament", 92)},
            "no such tournament": {"tournament": made_id("tournament", 1)},
        },
        "outcome": {name: {"outcome": name} for name in ("scored", "bust", "wipe_out", "stopped")},
        "when": {
            "since": {"since": "2024-06-01"},
            "until": {"until": "2024-06-01"},
            "one day": {"since": "2024-01-15", "until": "2024-01-15"},
            "a day with no rolls": {"since": "2024-06-01", "until": "2024-06-01"},
        },
    }


def load(database):
    with without_indexes(database.execute, ["games_move", "games_roll"]):
        database.execute(Path(__file__).with_suffix(".sql").read_text())
    database.execute("VACUUM ANALYZE")


def made_id(kind, number):
    return UUID(hashlib.md5(f"{kind}{number}".encode()).hexdigest())


def searches(filters):
    """No filter, each filter alone, each at a deep cursor, and a spread of pairs and fours."""
    alone = [("no filter", {})] + [each for kind in filters.values() for each in kind.items()]
    for (name, query), (depth, cursor) in itertools.product(alone, CURSORS.items()):
        yield f"{name}; {depth}", query | {"cursor": cursor}
    for size, step in (2, 3), (4, 41):
        mixes = (
            mix
            for kinds in itertools.combinations(filters.values(), size)
            for mix in itertools.product(*(kind.items() for kind in kinds))
        )
        # Shuffled by hash, because a fixed step through a product would skip whole columns.
        for mix in sorted(mixes, key=lambda mix: made_id(str([n for n, _ in mix]), 0))[::step]:
            yield " + ".join(n for n, _ in mix), {k: v for _, q in mix for k, v in q.items()}


def timed(caller, path):
    """The milliseconds that one answer takes. Waiting out a throttle does not count."""
    while True:
        started = perf_counter()
        response = caller.request("GET", path)
        if response.status_code != 429:
            response.raise_for_status()
            return (perf_counter() - started) * 1000
        sleep(int(response.headers["Retry-After"]))


def time_pages(callers, filters):
    print(f"A page of 100. Each search that takes over 50 ms is the median of {REPEATS} tries.")
    for role, caller in callers.items():
        times = {}
        for name, query in searches(filters):
            path = f"rolls/?{urlencode(query)}"
            times[name] = timed(caller, path)
            if times[name] > 50:
                times[name] = statistics.median(timed(caller, path) for _ in range(REPEATS))
        slowest = max(times, key=times.get)
        print(
            f"  {role}: {len(times)} searches, median {statistics.median(times.values()):.0f} ms, "
            f"slowest {times[slowest]:.0f} ms ({slowest})"
        )


def megabytes(server):
    return sum(each.memory_info().rss for each in (server, *server.children(True))) / 2**20


def time_export(head, server):
    before = peak = megabytes(server)
    started, lines, size = perf_counter(), 0, 0
    with head.http.stream("GET", "rolls/?format=csv") as response:
        for chunk in response.iter_bytes(2**20):
            lines, size = lines + chunk.count(b"\n"), size + len(chunk)
            peak = max(peak, megabytes(server))
    print(
        f"CSV: {lines - 1:,} rolls and {size / 2**20:.0f} MB in {perf_counter() - started:.0f} s. "
        f"The server went from {before:.0f} MB to a peak of {peak:.0f} MB."
    )


def time_fairness(head, filters, server):
    for name, query in ({"every roll": {}} | filters["who"]).items():
        if "no rolls" not in name:
            seconds = timed(head, f"fairness/?{urlencode(query)}") / 1000
            print(f"Fairness of {name}: {seconds:.2f} s, then {megabytes(server):.0f} MB.")


if __name__ == "__main__":
    main()
