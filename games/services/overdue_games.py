"""The sweep over games: timeouts, and bots whose message was lost."""

from datetime import timedelta
from functools import partial

from games.models import Game, GameStatus
from games.services.due_moves import play_due
from games.services.outages import keep_watch
from mathpro.core import timekeeper
from mathpro.core.sweeper import Sweeper

# A bot's own message normally comes well within this, and the sweep need not race it.
BOT_GRACE = timedelta(seconds=1)
BATCH = 1000

_sweeper = Sweeper()


def sweep_games() -> None:
    now = timekeeper.now()
    watched_until = keep_watch()
    playing = Game.objects.filter(status=GameStatus.PLAYING).values_list("id", flat=True)
    late = playing.filter(deadline__lte=watched_until).order_by("deadline")
    _sweeper.sweep(late[:BATCH], partial(play_due, watched_until=watched_until), seconds=0.8)
    waiting = playing.filter(bot_to_move=True, turn_started_at__lte=now - BOT_GRACE)
    _sweeper.sweep(waiting.order_by("turn_started_at")[:BATCH], play_due, seconds=0.2)
