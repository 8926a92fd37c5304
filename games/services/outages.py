"""Keeping the games' clocks true through an outage, or a change of the wall clock.

Each sweep notes the moment up to which the service is known to have been up. If the next finds that
moment well in the past, the service was down, or the clock jumped forward. If it finds it in the
future, the clock was set back. Either way, every running turn is moved to keep the time it had.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import DateTimeField, F, Value
from django.db.models.functions import Greatest

from games.hooks import clock_set_back
from games.models import Game, GameStatus
from games.services.bulk_changes import change_games
from mathpro.core import full_disk, timekeeper
from mathpro.core.models import Heartbeat

# Sweeps and web heartbeats come twice a second, so a longer silence is no mere delay.
OUTAGE = timedelta(seconds=2)
WATCHED = "clocks"
"""The heartbeat that holds the last moment at which both the sweep and a web process were up."""


@transaction.atomic
def keep_watch() -> datetime:
    """Put the clocks right, and give the moment up to which deadlines may be enforced.

    The lock on the `WATCHED` row makes two sweeps at once correct them only once. The time is read
    under it, or a sweep that had waited for the lock would think that the clock had gone back.
    """
    watched = Heartbeat.objects.select_for_update().filter(name=WATCHED).first()
    now = timekeeper.now()
    if watched and watched.at - now > OUTAGE:
        _follow_clock_back(watched.at, now)
        watched.at = now
    up_at = now
    if settings.REDIS_URL:
        # Workers can outlive the web processes, and then no pupil could have moved.
        up_at = min(now, Heartbeat.last(Heartbeat.WEB) or now)
    if watched and full_disk.is_full(now):
        up_at = min(up_at, watched.at)
    if watched and up_at - watched.at > OUTAGE:
        _give_back(watched.at, up_at)
    if not watched or up_at > watched.at:
        Heartbeat.mark(WATCHED, up_at)
    Heartbeat.mark(Heartbeat.SWEEP, now)
    return up_at


def clocks_stand_at(now: datetime) -> datetime:
    """The moment up to which running turns have used their time.

    That is now, unless there is an outage or a change of the clock that no sweep has yet put right.
    """
    watched_at = Heartbeat.last(WATCHED)
    return watched_at if watched_at and abs(now - watched_at) > OUTAGE else now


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


def _follow_clock_back(was: datetime, now: datetime) -> None:
    step = was - now
    playing = Game.objects.filter(status=GameStatus.PLAYING)
    # A turn that began in the moment since the change is on the new time already.
    change_games(
        playing.exclude(turn_started_at__range=(now - OUTAGE, now)),
        turn_started_at=F("turn_started_at") - step,
        deadline=F("deadline") - step,
    )
    Heartbeat.objects.filter(at__gt=now).update(at=now)
    transaction.on_commit(lambda: clock_set_back.send(Game, step=step), robust=True)
