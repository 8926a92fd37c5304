"""Solvers' tables that are slow to make: a job makes each, and stores it for every process."""

import io
import time
from functools import lru_cache, partial
from uuid import NAMESPACE_OID, UUID, uuid5

import numpy as np

from games.coach.base import coach_of, solver_for
from games.coach.values import Floats, Solver, Solving
from games.learning.models import Solve
from games.models import Game
from games.rules import Rules, State, dump_rules, parse_rules
from mathpro.core import jobs, json, timekeeper
from mathpro.core.sweeper import Sweeper

SLICE_SECONDS = 0.15
MOST_ENTRIES = 8_000_000
"""The database keeps the newest tables, up to 64 MB. One that was dropped is solved again."""
MOST_UNDER_WAY = 2

_sweeper = Sweeper()
# Half-made tables are too large to save after every slice. Each process keeps its own, and the
# first to finish stores the answer. Celery runs one task at a time in each worker of this queue.
_under_way: dict[UUID, Solving] = {}


def find_solver(state: State) -> Solver | None:
    """The game's solver, or None while a job makes its table. Call it outside any transaction."""
    rules = coach_of(state.rules).slow_rules(len(state.seats))
    if rules is None:
        return solver_for(state)
    try:
        return _stored_solver(rules)
    except Solve.DoesNotExist:
        request_solve(rules, awaited=True)
        return None


def solve_ahead(game: Game) -> None:
    """Have a new game's table made before anyone asks.

    If this message is lost, whoever first needs the table asks for it.
    """
    if _slow_rules(game):
        jobs.enqueue("games.coaching.tasks.start_solve", str(game.id))


def request_solve_for(game_id: UUID) -> None:
    for game in Game.objects.filter(id=game_id):
        if rules := _slow_rules(game):
            request_solve(rules, awaited=False)


def _slow_rules(game: Game) -> Rules | None:
    return coach_of(parse_rules(game.rules)).slow_rules(len(game.state["seats"]))


def request_solve(rules: Rules, *, awaited: bool) -> None:
    fields = {"rules": dump_rules(rules), "entries": coach_of(rules).slow_solve().entries}
    solve, is_new = Solve.objects.defer("table").get_or_create(
        id=_id_of(rules), defaults={**fields, "awaited": awaited}
    )
    if awaited and not solve.awaited:
        Solve.objects.filter(id=solve.id).update(awaited=True)
    # `keep_solving` sends itself again until nothing is due, so only the first solve starts it.
    # More messages would only crowd out the other jobs.
    if is_new and not Solve.objects.filter(solved_at=None).exclude(id=solve.id).exists():
        jobs.enqueue("games.coaching.tasks.keep_solving")


def solve_for_a_moment() -> bool:
    """Work on the most urgent tables. False if there was nothing that could be worked on."""
    due = Solve.objects.filter(solved_at=None).order_by("-awaited", "entries", "id")
    ids = list(due.values_list("id", flat=True)[:100])
    for id in _under_way.keys() - ids:
        _under_way.pop(id, None)
    worked: list[UUID] = []
    work = partial(_advance, stop_at=time.monotonic() + SLICE_SECONDS, worked=worked)
    _sweeper.sweep(ids, work, seconds=SLICE_SECONDS)
    return bool(worked)


def _advance(id: UUID, *, stop_at: float, worked: list[UUID]) -> None:
    solving = _under_way.pop(id, None) or _begin(id)
    try:
        next(solving)
        while time.monotonic() < stop_at:
            next(solving)
    except StopIteration as stop:
        _store(id, stop.value)
    else:
        _under_way[id] = solving
        for oldest in list(_under_way)[:-MOST_UNDER_WAY]:
            del _under_way[oldest]
    worked.append(id)


def _begin(id: UUID) -> Solving:
    rules = parse_rules(Solve.objects.values_list("rules", flat=True).get(id=id))
    return coach_of(rules).slow_solve().work()


def _store(id: UUID, table: Floats) -> None:
    file = io.BytesIO()
    np.save(file, table)
    due = Solve.objects.filter(id=id, solved_at=None)
    due.update(table=file.getvalue(), solved_at=timekeeper.now())
    held = 0
    stored = Solve.objects.exclude(solved_at=None).order_by("-solved_at")
    for each, entries in stored.values_list("id", "entries"):
        held += entries
        if held > MOST_ENTRIES:
            Solve.objects.filter(id=each).delete()


@lru_cache(maxsize=4)
def _stored_solver(rules: Rules) -> Solver:
    solve = Solve.objects.exclude(solved_at=None).get(id=_id_of(rules))
    return coach_of(rules).slow_solve().solver(np.load(io.BytesIO(solve.table or b"")))


def _id_of(rules: Rules) -> UUID:
    return uuid5(NAMESPACE_OID, json.dumps(dump_rules(rules)).decode())
