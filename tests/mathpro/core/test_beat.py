import time

import pytest

from mathpro.celery import app
from mathpro.core import beat, broker, jobs

CLOCKS = "games.tasks.sweep_games"


@pytest.fixture
def tick(monkeypatch, messages):
    """Lets half a second pass for a beat, and gives how many of the clocks' sweeps then wait."""
    now = [time.monotonic()]
    monkeypatch.setattr(beat, "time", type("Time", (), {"monotonic": lambda: now[0]}))
    monkeypatch.setattr(broker, "_resting_until", 0.0)
    monkeypatch.setattr(jobs, "_waiting_here", set())
    monkeypatch.setattr(jobs, "is_queue_empty", lambda queue: not messages.waiting)
    scheduler = beat.Beat(app, lazy=True)

    def tick():
        scheduler.tick()
        now[0] += 0.5
        return [name for name, _ in messages.waiting].count(CLOCKS)

    return tick


def test_a_sweep_is_sent_again_only_once_a_worker_has_taken_it(tick, messages, db):
    assert [tick() for _ in range(5)] == [1] * 5

    messages.waiting.remove((CLOCKS, ()))
    assert tick() == 0
    app.tasks[CLOCKS]()
    assert tick() == 1


def test_a_sweep_that_died_with_a_worker_is_sent_again(tick, messages):
    tick()
    messages.drop()

    assert tick() == 1
