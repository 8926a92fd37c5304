"""The events that tell streams what has happened to games."""

from collections.abc import Callable, Container, Sequence
from typing import Any, NamedTuple, cast
from uuid import UUID

from games.models.seated_game import OwnTimes, SeatedGame
from games.serializers.games import GameEventShape, GameShape, MoveResultShape
from games.serializers.moves import MoveShape
from mathpro.core import json
from mathpro.core.events import Event, announce
from mathpro.schools.streams import pupil_topic

EVENT = "game"
STAFF = "staff"
"""Stands for any member of staff, among the ids of those whom a private value is for."""


class Stamp(NamedTuple):
    """Where an event stands in its game's life. A later event has a greater stamp."""

    revision: int
    version: int
    is_move: bool
    has_ended: bool
    private: Sequence[tuple[str, str, str]] = ()
    """Values that not all may have: whose each is, its text in the event, and what they get."""

    def data_for(self, event: Event, reader: Container[str]) -> str:
        """`reader` holds the ids of their own pupils, and perhaps `STAFF`.

        Swapping text spares a second rendering of each move. It cannot match inside a name or a
        note, because JSON escapes their quotes.
        """
        data = event.data
        for whose, public, private in self.private:
            if whose in reader:
                data = data.replace(public, private)
        return data


def game_topic(game_id: UUID) -> str:
    return f"game:{game_id}"


def tables_topic(tournament_id: UUID) -> str:
    """Of all one tournament's games."""
    return f"tables:{tournament_id}"


def state_event(seated: SeatedGame) -> Event:
    return _event(seated, None, GameShape.of(seated), seated.own_times())


def announce_states(load: Callable[[], Sequence[SeatedGame]]) -> None:
    """Announce a start, a pause or any other change that is not a move."""
    announce(lambda: [state_event(seated) for seated in load()])


def move_events(
    seated: SeatedGame, results: Sequence[MoveResultShape], times: Sequence[OwnTimes]
) -> list[Event]:
    return [
        _event(seated, each.move, each.game, own) for each, own in zip(results, times, strict=True)
    ]


def _event(seated: SeatedGame, move: MoveShape | None, shown: GameShape, times: OwnTimes) -> Event:
    game, turn = seated.game, shown.turn
    pupils = [pupil_topic(player.id) for player in seated.players if not player.bot]
    hall = [tables_topic(game.tournament_id)] if game.tournament_id else []
    private = []

    def tell(whose: object, name: str, public: object, value: object) -> None:
        if value != public:
            private.append((str(whose), _field(name, public), _field(name, value)))

    if times.sums_until:
        mover = seated.players[cast(Any, shown.last_move)["seat"]]
        tell(mover.id, "sums_until", None, times.sums_until)
    if turn:
        tell(seated.players[turn.seat].id, "deadline", turn.deadline, times.deadline)
        tell(seated.players[turn.seat].id, "held_until", None, times.held_until)
    if shown.void_cause:
        tell(STAFF, "void_reason", shown.void_reason, game.void_reason or None)
    stamp = Stamp(game.revision, shown.version, move is not None, turn is None, private)
    data = json.dumps(GameEventShape(move=move, game=shown)).decode()
    return Event([game_topic(game.id), *pupils, *hall], EVENT, str(game.id), tuple(stamp), data)


def _field(name: str, value: object) -> str:
    return f'"{name}":{json.dumps(value).decode()}'
