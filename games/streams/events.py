"""The events that tell streams what has happened to games."""

from collections.abc import Callable, Sequence
from typing import NamedTuple
from uuid import UUID

from games.models.seated_game import SeatedGame
from games.serializers.games import GameEventShape, GameShape, MoveResultShape
from games.serializers.moves import MoveShape
from mathpro.core import json
from mathpro.core.events import Event, announce
from mathpro.schools.access import Caller
from mathpro.schools.models import PLAYER
from mathpro.schools.streams import pupil_topic

EVENT = "game"


class Stamp(NamedTuple):
    """Where an event stands in its game's life. A later event has a greater stamp."""

    revision: int
    version: int
    is_move: bool
    has_ended: bool
    private: tuple[str, str] | None = None
    """While a pupil is on extra time: their id, and the data that only they and staff may have."""

    def data_for(self, event: Event, player_id: UUID | None) -> str:
        """What to send to this pupil, or with None to a member of staff."""
        if self.private and (player_id is None or str(player_id) == self.private[0]):
            return self.private[1]
        return event.data


def game_topic(game_id: UUID) -> str:
    return f"game:{game_id}"


def tables_topic(tournament_id: UUID) -> str:
    """Of all one tournament's games."""
    return f"tables:{tournament_id}"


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
    hall = [tables_topic(game.tournament_id)] if game.tournament_id else []
    private = None
    if (mover := seated.on_extra_time) and shown.version == game.version:
        theirs = GameShape.of(seated, Caller(mover.id, game.school_id, PLAYER))
        private = str(mover.id), _data(move, theirs)
    stamp = Stamp(game.revision, shown.version, move is not None, shown.turn is None, private)
    return Event(
        [game_topic(game.id), *pupils, *hall], EVENT, str(game.id), tuple(stamp), _data(move, shown)
    )


def _data(move: MoveShape | None, shown: GameShape) -> str:
    return json.dumps(GameEventShape(move=move, game=shown)).decode()
