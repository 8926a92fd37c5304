"""The sums in stored moves. They are worked out when they are read, so every game has them."""

from collections.abc import Sequence
from typing import cast

from django.db.models import OuterRef, Subquery

from games.models import Move
from games.rules import Action, Play, Rules
from games.rules.sums import Before, Sum


def sums_of(rules: Rules, moves: Sequence[Move]) -> list[list[Sum]]:
    """For some of one game's moves, in order, fetched with `select_related("roll")`.

    It takes one query, or none if they run unbroken from the game's first.
    """
    known = {move.number: move for move in (*moves, *_previous_moves(moves))}
    latest: dict[int, Move] = {}
    previous = {}
    for number, move in sorted(known.items()):
        previous[number] = latest.get(move.seat)
        latest[move.seat] = move
    return [sums_after(rules, previous[move.number], move) for move in moves]


def sums_after(rules: Rules, previous: Move | None, move: Move) -> list[Sum]:
    """`previous` is the last move that the same seat made before this one."""
    before = Before(previous.points, previous.score, _faces(previous)) if previous else Before()
    return rules.sums(before, Play(cast(Action, move.action), _faces(move), move.dice))


def _faces(move: Move) -> dict[int, int]:
    return dict(move.roll.faces) if hasattr(move, "roll") else {}


def _previous_moves(moves: Sequence[Move]) -> list[Move]:
    """The same seat's previous move, for each move where that may not be among these."""
    unknown, last_number = [], 0
    seen: set[int] | None = None
    for move in moves:
        if move.number != last_number + 1:
            seen = set()
        if seen is not None and move.seat not in seen:
            seen.add(move.seat)
            unknown.append(move.id)
        last_number = move.number
    if not unknown:
        return []
    earlier = Move.objects.filter(
        game=OuterRef("game"), seat=OuterRef("seat"), number__lt=OuterRef("number")
    )
    previous = Subquery(earlier.order_by("-number").values("id")[:1])
    ids = Move.objects.filter(id__in=unknown).values(previous=previous)
    return list(Move.objects.filter(id__in=ids).select_related("roll"))
