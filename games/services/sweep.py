"""The sweep over games: timeouts, and bots whose message was lost."""

from datetime import timedelta
from functools import partial

from django.utils import timezone

from games.models import Game, GameStatus
from games.services.due import play_due
from mathpro.core.models import Pulse
from mathpro.core.sweeping import Sweeper

# A bot's own message normally comes well within this, and the sweep need not race it.
BOT_GRACE = timedelta(seconds=1)
BATCH = 1000

_sweeper = Sweeper()


def sweep_games() -> None:
    now = timezone.now()
    Pulse.mark(Pulse.SWEEP, now)
    playing = Game.objects.filter(status=GameStatus.PLAYING).values_list("id", flat=True)
    late = playing.filter(deadline__lte=now).order_by("deadline")
    _sweeper.sweep(late[:BATCH], partial(play_due, watched_until=now), seconds=1)
    waiting = playing.filter(bot_to_move=True, turn_started_at__lte=now - BOT_GRACE)
    _sweeper.sweep(waiting.order_by("turn_started_at")[:BATCH], play_due, seconds=0.2)
