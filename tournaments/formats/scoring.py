"""Adding up results and ranking them, which every format does in the same way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from tournaments.formats.meetings import FreeRound, Meeting


@dataclass(slots=True)
class Row:
    entrant: int
    rank: int = 1
    points: float = 0
    tiebreaks: tuple[float, ...] = ()
    score: int = 0
    best_game: int = 0
    games: int = 0
    wins: int = 0
    byes: int = 0
    """Rounds passed without a game, walkovers included."""
    survived: int = 0
    """The tables that they have gone through from, in a format that eliminates."""
    against: list[tuple[int, float]] = field(default_factory=list)
    """In pairs, each opponent with the 1, 0.5 or 0 earned against them."""

    @property
    def earned(self) -> float:
        return sum(share for _, share in self.against)


def add_up(
    entrants: int, meetings: Iterable[Meeting], free_rounds: Iterable[FreeRound], *, in_pairs: bool
) -> list[Row]:
    """Each entrant's totals, in seed order. In pairs, sharing first place is a draw and no win."""
    rows = [Row(entrant) for entrant in range(entrants)]
    for meeting in meetings:
        _add_meeting(rows, meeting, in_pairs=in_pairs)
    for _, entrant, opponent in free_rounds:
        rows[entrant].byes += 1
        if opponent is not None:
            rows[entrant].against.append((opponent, 1))
    return rows


def _add_meeting(rows: Sequence[Row], meeting: Meeting, *, in_pairs: bool) -> None:
    if meeting.through is not None:
        rows[meeting.through].survived += 1
    firsts = meeting.firsts
    for seat, result in enumerate(meeting.results):
        row = rows[meeting.entrants[seat]]
        row.games += 1
        if not result.resigned:
            row.score += result.score
            row.best_game = max(row.best_game, result.score)
        if in_pairs:
            share = 1 / len(firsts) if row.entrant in firsts else 0
            row.against.append((meeting.entrants[1 - seat], share))
            row.wins += share == 1
        else:
            row.wins += row.entrant in firsts


def rank_rows(rows: Iterable[Row]) -> list[Row]:
    """Rows from first to last. Equal rows share a rank, and stay in the order given."""
    ordered = sorted(rows, key=_merit, reverse=True)
    for row, rank in zip(ordered, shared_ranks(map(_merit, ordered)), strict=True):
        row.rank = rank
    return ordered


def _merit(row: Row) -> tuple[float, ...]:
    return row.points, *row.tiebreaks


def shared_ranks(ordered_merits: Iterable[Any]) -> list[int]:
    """The rank of each, where equals share one. After two who share first comes third."""
    first_place: dict[Any, int] = {}
    return [first_place.setdefault(merit, n) for n, merit in enumerate(ordered_merits, start=1)]


def plain_number(value: float) -> float:
    """A whole number as an int, so that it is shown as 3 and not as 3.0."""
    return int(value) if value == int(value) else value
