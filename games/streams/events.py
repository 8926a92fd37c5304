"""The events that tell streams what has happened to games."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from games.models.seated_game import SeatedGame
from games.showing import show_game
from mathpro.core import json
from mathpro.core.events import Event, announce

EVENT = "game"


class Stamp(NamedTuple):
    """Where in a game's life an event stands. Later ones compare greater."""

    revision: int
    version: int
    is_move: bool
    has_ended: bool


def game_topic(game_id: UUID) -> str:
    return f"game:{game_id}"


def pupil_topic(player_id: UUID) -> str:
    return f"player:{player_id}"


def state_event(seated: SeatedGame) -> Event:
    return _event(seated, {"move": None, "game": show_game(seated)})


def announce_states(load: Callable[[], Sequence[SeatedGame]]) -> None:
    """Announce a start, a pause or any other change that is not a move."""
    announce(lambda: [state_event(seated) for seated in load()])


def announce_moves(seated: SeatedGame, updates: Sequence[dict[str, Any]]) -> None:
    announce(lambda: [_event(seated, update) for update in updates])


def _event(seated: SeatedGame, update: dict[str, Any]) -> Event:
    game, shown = seated.game, update["game"]
    pupils = [pupil_topic(player.id) for player in seated.players if not player.bot]
    stamp = Stamp(game.revision, shown["version"], bool(update["move"]), shown["turn"] is None)
    return Event(
        [game_topic(game.id), *pupils],
        EVENT,
        str(game.id),
        tuple(stamp),
        json.dumps(update).decode(),
    )
