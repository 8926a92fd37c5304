"""A game in memory, with all that is needed to show it or to move in it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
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


@dataclass(slots=True)
class SeatedGame:
    """`state` is `game.state`, parsed. `players` are in seat order."""

    game: Game
    state: State
    players: list[SeatedPlayer]
    secret: bytes = field(repr=False)

    def moves(self) -> list[Move]:
        """The moves up to the version that was read: the game may have moved on since."""
        moves = Move.objects.filter(game_id=self.game.id, number__lte=self.game.version)
        return list(moves.select_related("roll").order_by("number"))

    def seat_of(self, player_id: UUID) -> int | None:
        return next((n for n, each in enumerate(self.players) if each.id == player_id), None)


def seat_games(games: Sequence[Game]) -> list[SeatedGame]:
    """Load the players and secrets of any number of games, in two queries."""
    players = defaultdict(list)
    seats = Seat.objects.filter(game__in=games).order_by("number")
    columns = [f"player__{name}" for name in ("id", "first_name", "last_name", "bot", "sums")]
    for game_id, id, first_name, last_name, bot, sums in seats.values_list("game_id", *columns):
        players[game_id].append(SeatedPlayer(id, full_name(first_name, last_name), bot, sums))
    secrets = dict(Secret.objects.filter(game__in=games).values_list("game_id", "value"))
    return [
        SeatedGame(game, game.position(), players[game.id], bytes(secrets[game.id]))
        for game in games
    ]
