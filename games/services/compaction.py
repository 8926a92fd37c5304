"""Rebuilding SQLite's file after an erasure, at a time when no game would have to wait for it."""

from datetime import timedelta

from games.models import Move
from mathpro.core import timekeeper
from mathpro.core.models import Heartbeat
from mathpro.core.sqlite import leftovers
from mathpro.schools.models import Player

COMPACTED = "compacted"
QUIET = timedelta(minutes=5)


def compact_if_due() -> None:
    """Rebuild the file after an erasure: a page that once split can still hold a stray copy.

    That stops all writing while it lasts, so it waits until nobody is playing.
    """
    if not leftovers.can_be_removed():
        return
    now, compacted_at = timekeeper.now(), Heartbeat.last(COMPACTED)
    erased = Player.objects.filter(erased_at__isnull=False)
    if not (erased.filter(erased_at__gte=compacted_at) if compacted_at else erased).exists():
        return
    moved_at = Move.last_made_at()
    if (moved_at is None or now - moved_at > QUIET) and leftovers.rebuild_file():
        Heartbeat.mark(COMPACTED, now)
