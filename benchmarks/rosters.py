"""Time to import rosters, and the cost of refusing bad ones. Run: python -m benchmarks.rosters

Imports go over HTTP to a throw-away server; set DATABASE_URL to run it on PostgreSQL.
"""

import io
import random
import tempfile
import threading
import zipfile
from collections.abc import Iterator
from time import perf_counter

import psutil

from tests.support.roster_files import lines, with_sheet, workbook, zipped
from tests.support.stack import Stack

SIZES = (600, 5_000, 20_000)
MB = 1024 * 1024
HEADER = ["Student ID", "First name", "Last name", "Class", "Year", "Date of birth", "Notes"]


def pupils(count: int, term: str) -> list[list[str]]:
    chance = random.Random(0)

    def name() -> str:
        return "".join(chance.choices("abdeiklmnorsté", k=7)).title()

    return [
        [f"{n:06}", name(), name(), f"{term}{n // 30}", "4", "01/02/2017", "none"]
        for n in range(count)
    ]


def oneroster(rows: list[list[str]]) -> bytes:
    users = [[row[0], "student", row[1], row[2], row[4]] for row in rows]
    classes = [[name, name, "homeroom"] for name in {row[3] for row in rows}]
    classes += [[f"s{n}", f"Subject {n}", "scheduled"] for n in range(6)]
    places = [[name, row[0]] for row in rows for name in (row[3], *(f"s{n}" for n in range(6)))]
    return zipped(
        {
            "users.csv": "sourcedId,role,givenName,familyName,grades\n" + lines(users),
            "classes.csv": "sourcedId,title,classType\n" + lines(classes),
            "enrollments.csv": "classSourcedId,userSourcedId\n" + lines(places),
        }
    )


def bad_files() -> Iterator[tuple[str, bytes]]:
    yield "10 MB and a byte", b"x" * (10 * MB + 1)
    yield "2,000,000 pupils", b"Name\n" + b"Sam\n" * 2_000_000
    yield "10 MB of line ends", b"\n" * 10 * MB
    yield "10 MB of commas", (b"," * 50_000 + b"\n") * 200
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        with archive.open("users.csv", "w") as member:
            for _ in range(300):
                member.write(bytes(MB))
        archive.filelist[0].file_size = 10
    yield "a 300 MB zip that claims 10 bytes", packed.getvalue()
    corners = '<row r="1"><c r="A1"><v>1</v></c></row><row r="1048576"><c r="XFD1048576"/></row>'
    yield "a sheet of 17 billion cells", with_sheet(corners)
    yield "95 MB of empty cells", with_sheet(f"<row>{'<c/>' * 250}</row>" * 98_000)
    yield "95 MB of strings", with_sheet("", f"<si><t>{'x' * 484}</t></si>" * 199_000)
    yield "a million strings, under the cap", with_sheet("", "<si/>" * 999_000)


class Meter:
    """Posts a file, and watches the server's processes meanwhile."""

    def __init__(self, stack: Stack) -> None:
        self.http = stack.start("--workers", "1").http
        server = psutil.Process(stack.processes["web"].pid)
        self.processes = [server, *server.children(recursive=True)]

    def memory(self) -> int:
        return sum(process.memory_info().rss for process in self.processes)

    def cpu(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self.processes)

    def post(self, label: str, content: str | bytes) -> None:
        seen, done = [self.memory()], threading.Event()

        def watch() -> None:
            while not done.wait(0.02):
                seen.append(self.memory())

        threading.Thread(target=watch).start()
        cpu, started = self.cpu(), perf_counter()
        try:
            files = {"file": ("roster", content)}
            response = self.http.post("rosters/", files=files, timeout=100)
        finally:
            done.set()
        seconds, body = perf_counter() - started, response.json()
        counts = [f"{body[k]:,} {k}" for k in ("created", "updated", "unchanged") if body.get(k)]
        print(
            f"{label:<34}{seconds:6.2f} s {self.cpu() - cpu:6.2f} s CPU "
            f"{(max(seen) - seen[0]) / MB:+5.0f} MB  {response.status_code} "
            f"{body.get('code') or ', '.join(counts)}"
        )


def main() -> None:
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder, Stack.for_suite(folder) as stack:
            meter = Meter(stack)
            rows = pupils(size, "A")
            meter.post(f"{size:,} pupils, CSV", lines([HEADER, *rows]))
            meter.post("  again, as .xlsx", workbook({"Pupils": [HEADER, *rows]}))
            meter.post("  again, as OneRoster", oneroster(rows))
            moved = lines(row[1:] for row in [HEADER, *pupils(size, "B")])
            meter.post("  all moved, with no ids", moved)
            if size == SIZES[0]:
                for label, content in bad_files():
                    meter.post(label, content)


if __name__ == "__main__":
    main()
