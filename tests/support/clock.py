from datetime import timedelta

from mathpro.core import timekeeper


def move_clock_on(monkeypatch, **by):
    """For this process alone. A second call adds to the first."""
    now = timekeeper.now
    monkeypatch.setattr(timekeeper, "now", lambda: now() + timedelta(**by))
