"""The events that tell streams what has happened to games."""

from collections.abc import Callable, Sequence
from typing import NamedTuple
from uuid import UUID

from games.models.seated_game import SeatedGame
from games.serializers.games import GameEventShape, GameShape, MoveResultShape
from games.serializers.moves import MoveShape
from mathpro.core import json
from mathpro.core.events import Event, announce
from mathpro.schools.streams import pupil_topic

EVENT = "game"


class Stamp(NamedTuple):
    """Where an event stands in its game's life. A later event has a greater stamp."""

    revision: int
    version: int
    is_move: bool
    has_ended: bool


def game_topic(game_id: UUID) -> str:
    return f"game:{game_id}"


def state_event(seated: SeatedGame) -> Event:
    return _event(seated, None, GameShape.of(seated))


def announce_states(load: Callable[[], Sequence[SeatedGame]]) -> None:
    """Announce a start, a pause or any other change that is not a move."""
    announce(lambda: [state_event(seated) for seated in load()])


def announce_moves(seated: SeatedGame, results: Sequence[MoveResultShape]) -> None:
    announce(lambda: [_event(seated, each.move, each.game) for each in results])


def _event(seated: SeatedGame, move: MoveShape | None, shown: GameShape) -> Event:
    game = seated.game
    pupils = [pupil_topic(player.id) for player in seated.players if not player.bot]
    stamp = Stamp(game.revision, shown.version, move is not None, shown.turn is None)
    return Event(
        [game_topic(game.id), *pupils],
        EVENT,
        str(game.id),
        tuple(stamp),
        json.dumps(GameEventShape(move=move, game=shown)).decode(),
    )
