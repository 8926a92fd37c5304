"""A game in memory, with all that is needed to show it or to move in it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple, Self
from uuid import UUID

from games.models import Game, Move, Seat, Secret
from games.rules import State
from mathpro.schools.models import full_name


class SeatedPlayer(NamedTuple):
    id: UUID
    name: str
    bot: str | None
    sums: str | None = None
    """Their own level, which replaces the game's."""
    time_factor: float = 1
    alias: str | None = None
    """Only where it is needed to tell them from a namesake."""

    @classmethod
    def from_columns(cls, id: UUID, first_name: str, last_name: str, *rest: Any) -> Self:
        bot, sums, time_factor, alias, has_namesake = rest
        name = full_name(first_name, last_name)
        return cls(id, name, bot, sums, time_factor, alias if has_namesake else None)


PLAYER_COLUMNS = (
    "id",
    "first_name",
    "last_name",
    "bot",
    "sums",
    "time_factor",
    "alias",
    "has_namesake",
)
"""What a game needs of a `Player`, in the order of `SeatedPlayer.from_columns`."""


def usual_deadline(
    deadline: datetime, *, turn_started_at: datetime, time_factor: float
) -> datetime:
    """A turn's deadline without its extra time, which is all that other pupils are told."""
    return turn_started_at + (deadline - turn_started_at) / time_factor


@dataclass(slots=True)
class SeatedGame:
    """`state` is `game.state`, parsed. `players` are in seat order."""

    game: Game
    state: State
    players: list[SeatedPlayer]
    secret: bytes = field(repr=False)
    players_as_read: str = field(default="", repr=False)
    """The database's own text for `players`, by which it can tell later whether any changed."""

    def moves(self) -> list[Move]:
        """The moves up to the version that was read: the game may have moved on since."""
        moves = Move.objects.filter(game_id=self.game.id, number__lte=self.game.version)
        return list(moves.select_related("roll").order_by("number"))

    @property
    def on_extra_time(self) -> SeatedPlayer | None:
        """The player to move, if their clock is running and is longer than others'."""
        turn = self.state.turn
        mover = self.players[turn.seat] if turn and self.game.deadline else None
        return mover if mover and mover.time_factor != 1 else None

    def seat_of(self, player_id: UUID) -> int | None:
        return next((n for n, each in enumerate(self.players) if each.id == player_id), None)


def seat_games(games: Sequence[Game]) -> list[SeatedGame]:
    """Load the players and secrets of any number of games, in two queries."""
    players = defaultdict(list)
    seats = Seat.objects.filter(game__in=games).order_by("number")
    for game_id, *columns in seats.values_list(
        "game_id", *(f"player__{c}" for c in PLAYER_COLUMNS)
    ):
        players[game_id].append(SeatedPlayer.from_columns(*columns))
    secrets = dict(Secret.objects.filter(game__in=games).values_list("game_id", "value"))
    return [
        SeatedGame(game, game.position(), players[game.id], bytes(secrets[game.id]))
        for game in games
    ]
