"""Standings for the `points` format: total score, then wins, then best game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID


class Result(NamedTuple):
    player: UUID
    score: int
    rank: int
    resigned: bool


@dataclass
class Row:
    player: UUID
    rank: int = 0
    score: int = 0
    games: int = 0
    wins: int = 0
    best_game: int = 0

    @property
    def merit(self) -> tuple[int, int, int]:
        return self.score, self.wins, self.best_game


def rank_by_points(players: Sequence[UUID], results: Iterable[Result]) -> list[Row]:
    """Rows from first to last. Equal rows share a rank, and stay in the order given."""
    rows = {player: Row(player) for player in players}
    for result in results:
        row = rows[result.player]
        row.games += 1
        if not result.resigned:
            row.score += result.score
            row.wins += result.rank == 1
            row.best_game = max(row.best_game, result.score)
    ordered = sorted(rows.values(), key=lambda row: row.merit, reverse=True)
    for place, row in enumerate(ordered):
        above = ordered[place - 1]
        row.rank = above.rank if place and above.merit == row.merit else place + 1
    return ordered
