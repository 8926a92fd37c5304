"""Giving time back to the clocks after an outage, so that nobody loses a turn to it."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import DateTimeField, F, Value
from django.db.models.functions import Greatest

from games.models import Game, GameStatus
from games.services.bulk_changes import change_games
from mathpro.core import full_disk
from mathpro.core.models import Heartbeat

# Sweeps and web heartbeats come twice a second, so a longer silence is no mere delay.
OUTAGE = timedelta(seconds=2)
WATCHED = "clocks"
"""The heartbeat that holds the last moment at which both the sweep and a web process were up."""


@transaction.atomic
def keep_watch(now: datetime) -> datetime:
    """The moment up to which deadlines may be enforced, once any lost time is given back.

    The lock on the `WATCHED` row makes two sweeps at once give it back only once.
    """
    up_at = now
    if settings.REDIS_URL:
        # Workers can outlive the web processes, and then no pupil could have moved.
        up_at = min(now, Heartbeat.last(Heartbeat.WEB) or now)
    watched = Heartbeat.objects.select_for_update().filter(name=WATCHED).first()
    if watched and full_disk.is_full(now):
        up_at = min(up_at, watched.at)
    if watched and up_at - watched.at > OUTAGE:
        _give_back(watched.at, up_at)
    # A sweep that waited for the lock must not turn the moment back; a corrected clock may.
    if not watched or up_at > watched.at or watched.at - now > OUTAGE:
        Heartbeat.mark(WATCHED, up_at)
    Heartbeat.mark(Heartbeat.SWEEP, now)
    return up_at


def _give_back(down_at: datetime, up_at: datetime) -> None:
    """Move each running turn on by the part of the outage that fell within it."""
    lost = Value(up_at, DateTimeField()) - Greatest("turn_started_at", Value(down_at))
    change_games(
        Game.objects.filter(
            status=GameStatus.PLAYING, deadline__gt=down_at, turn_started_at__lt=up_at
        ),
        turn_started_at=F("turn_started_at") + lost,
        deadline=F("deadline") + lost,
    )
