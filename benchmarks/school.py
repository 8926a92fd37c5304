"""What the load benchmarks share: a running product, a school of pupils, and percentiles."""

import os
import re
import resource
import statistics
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.support.leftovers import scratch_folder
from tests.support.stack import ROOT, Stack, wait_for

POSTGRES_URL = os.environ.get("DATABASE_URL", "postgres://postgres@127.0.0.1/postgres")
CLASS_SIZE = 30


@contextmanager
def running(*options, embedded, workers=1, checkout=ROOT):
    """The product, on a scratch database, with its organiser. `options` are for `serve`."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 20_000), most))
    with (
        scratch_folder() as folder,
        Stack(folder, None if embedded else POSTGRES_URL, checkout) as stack,
    ):
        # A server that is killed cannot remove its own temporary files.
        stack.env["TMPDIR"] = folder
        yield stack, stack.start("--workers", workers, *options)
        for name in stack.processes:
            if "Traceback" in stack.log(name):
                raise RuntimeError(stack.log(name))


def import_pupils(head, pupils):
    """Gives the classrooms' ids."""
    rows = [f"{n},Pupil,Number {n},Class {n // CLASS_SIZE}" for n in range(pupils)]
    roster = "\n".join(["student_id,first_name,last_name,class", *rows])
    head.http.post("rosters/", files={"file": ("roster.csv", roster)}).raise_for_status()
    return [each["id"] for each in head.list("classrooms/")]


def enrol(head, pupils):
    """Gives the classrooms' ids, and every pupil's code. A class's cards would draw QR codes."""
    classrooms = import_pupils(head, pupils)
    return classrooms, [head.get(f"players/{id}/card/")["code"] for id in pupil_ids(head)]


def pupil_ids(head):
    players = sorted(head.list("players/?page_size=1000"), key=lambda each: int(each["student_id"]))
    return [each["id"] for each in players]


def start_and_seat(head, path):
    """Start a tournament at tables of four, and wait for the last batch of its first round."""
    tournament = head.post(f"{path}start/", status=202)
    games = f"games/?tournament={tournament['id']}&page_size=1&count=true"
    wait_for(lambda: head.get(games)["count"] >= tournament["entrant_counts"]["active"] / 4)


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def web_megabytes(stack):
    web = psutil.Process(stack.processes["web"].pid)
    return sum(each.memory_info().rss for each in (web, *web.children(recursive=True))) / 1e6


def web_peak_megabytes(stack):
    status = Path(f"/proc/{stack.processes['web'].pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) * 1024 / 1e6


def server_cpu(stack):
    """The seconds that each part has used, with its children and its PostgreSQL connections."""
    started = {name: psutil.Process(each.pid) for name, each in stack.processes.items()}
    parts = {name: [each, *each.children(recursive=True)] for name, each in started.items()}
    if stack.postgres_url:
        parts["PostgreSQL"] = [
            each
            for each in psutil.process_iter(["cmdline"])
            if stack.database in " ".join(each.info["cmdline"] or ())
        ]
    # A process's first four times are its own, and those of its children that have ended.
    return {name: sum(sum(each.cpu_times()[:4]) for each in part) for name, part in parts.items()}


def show_ratios(name, ratios):
    spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
    print(f"{name}: median ratio {statistics.median(ratios):.2f} ({spread})")
