"""Changing many games at once, other than by a move."""

from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet

from games.models import Game
from games.models.seated_game import seat_games
from games.streams.events import announce_states


@transaction.atomic(savepoint=False)
def change_games(games: QuerySet[Game], **changes: Any) -> None:
    """Lock the games in order of id, and change them.

    Each gets a new revision, so a move that was being worked out meanwhile fails to save and starts
    again.
    """
    ids = list(games.select_for_update(no_key=True).order_by("id").values_list("id", flat=True))
    if ids:
        changed = Game.objects.filter(id__in=ids)
        changed.update(revision=F("revision") + 1, **changes)
        announce_states(lambda: seat_games(list(changed)))
