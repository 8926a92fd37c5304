"""What has happened so far. Entrants are numbered from 0, in seed order."""

from dataclasses import dataclass
from typing import NamedTuple


class SeatResult(NamedTuple):
    score: int
    rank: int
    resigned: bool


@dataclass(slots=True)
class Meeting:
    """One table of one round."""

    round: int
    entrants: list[int]
    """In seat order."""
    results: list[SeatResult]
    """Empty while the game is on, or if it is void."""
    through: int | None = None
    """In a knockout, the entrant who goes on."""

    @property
    def winner(self) -> int | None:
        """The one entrant who came first without resigning, if there is just one."""
        firsts = self.firsts
        return firsts[0] if len(firsts) == 1 else None

    @property
    def firsts(self) -> list[int]:
        return [
            entrant
            for entrant, result in zip(self.entrants, self.results, strict=False)
            if result.rank == 1 and not result.resigned
        ]


class FreeRound(NamedTuple):
    """A bye, or with an `opponent` a walkover."""

    round: int
    entrant: int
    opponent: int | None = None
