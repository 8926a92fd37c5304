"""Each format's points and tie-breaks."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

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
    """Walkovers included."""
    survived: int = 0
    against: list[tuple[int, float]] = field(default_factory=list)
    """In pairs, each opponent with the 1, 0.5 or 0 earned against them."""


class Scheme(NamedTuple):
    points: Callable[[Row], float]
    tiebreaks: dict[str, Callable[[Row, Sequence[Row]], float]]
    """In the order that they apply."""


def _earned(row: Row) -> float:
    return sum(share for _, share in row.against)


def _buchholz(row: Row, rows: Sequence[Row]) -> float:
    return sum(rows[opponent].points for opponent, _ in row.against)


def _sonneborn_berger(row: Row, rows: Sequence[Row]) -> float:
    return sum(share * rows[opponent].points for opponent, share in row.against)


SCHEMES = {
    "points": Scheme(
        lambda row: row.score,
        {"wins": lambda row, _: row.wins, "best_game": lambda row, _: row.best_game},
    ),
    "swiss": Scheme(
        lambda row: _earned(row) + row.byes,
        {"buchholz": _buchholz, "score": lambda row, _: row.score},
    ),
    "round_robin": Scheme(
        _earned, {"sonneborn_berger": _sonneborn_berger, "score": lambda row, _: row.score}
    ),
    "knockout": Scheme(lambda row: row.survived + row.byes, {}),
}


def count_rows(
    format: str, entrants: int, meetings: Iterable[Meeting], free_rounds: Iterable[FreeRound]
) -> list[Row]:
    """Each entrant's points and tie-breaks, in seed order."""
    rows = [Row(entrant) for entrant in range(entrants)]
    for meeting in meetings:
        _add_meeting(rows, meeting, in_pairs=format != "points")
    for _, entrant, opponent in free_rounds:
        rows[entrant].byes += 1
        if opponent is not None:
            rows[entrant].against.append((opponent, 1))
    scheme = SCHEMES[format]
    for row in rows:
        row.points = scheme.points(row)
    for row in rows:
        row.tiebreaks = tuple(value(row, rows) for value in scheme.tiebreaks.values())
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
    """1, 1, 3."""
    first_place: dict[Any, int] = {}
    return [first_place.setdefault(merit, n) for n, merit in enumerate(ordered_merits, start=1)]
