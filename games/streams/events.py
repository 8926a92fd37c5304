"""Announcing what has happened to games."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from games.models.seated_game import SeatedGame
from games.showing import show_game
from mathpro.core import json
from mathpro.core.events import News, announce

EVENT = "game"


class Mark(NamedTuple):
    """Where in a game's life an event stands. Later ones compare greater."""

    revision: int
    version: int
    is_move: bool
    has_ended: bool


def game_topic(game_id: UUID) -> str:
    return f"game:{game_id}"


def player_topic(player_id: UUID) -> str:
    return f"player:{player_id}"


def state_news(seated: SeatedGame) -> News:
    return _news(seated, {"move": None, "game": show_game(seated)})


def announce_states(load: Callable[[], Sequence[SeatedGame]]) -> None:
    """For a start, a pause or any other change that is no move."""
    announce(lambda: [state_news(seated) for seated in load()])


def announce_moves(seated: SeatedGame, updates: Sequence[dict[str, Any]]) -> None:
    announce(lambda: [_news(seated, update) for update in updates])


def _news(seated: SeatedGame, update: dict[str, Any]) -> News:
    game, shown = seated.game, update["game"]
    pupils = [player_topic(player.id) for player in seated.players if not player.bot]
    mark = Mark(game.revision, shown["version"], bool(update["move"]), shown["turn"] is None)
    return News(
        [game_topic(game.id), *pupils],
        EVENT,
        str(game.id),
        tuple(mark),
        json.dumps(update).decode(),
    )
