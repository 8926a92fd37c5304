"""The sums in stored moves. They are worked out when they are read, so every game has them."""

from collections.abc import Collection, Sequence
from typing import cast

from django.db.models import OuterRef, Subquery

from games.models import Move
from games.models.seated_game import SeatedGame
from games.rules import Action, Play, Rules
from games.rules.sums import Before, Sum
from mathpro.core import sql

_WITH_PREVIOUS = """
    SELECT move.number, move.action, (SELECT faces FROM games_roll WHERE move_id = move.id),
        move.dice, previous.points, previous.score,
        (SELECT faces FROM games_roll WHERE move_id = previous.id)
    FROM games_move move LEFT JOIN games_move previous ON previous.id = (
        SELECT id FROM games_move
        WHERE game_id = move.game_id AND seat = move.seat AND number < move.number
        ORDER BY number DESC LIMIT 1
    )
    WHERE move.game_id = %s AND move.number IN
"""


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


def sums_of_numbers(seated: SeatedGame, numbers: Collection[int]) -> dict[int, list[Sum]]:
    """The same from one statement, by number, for those of these moves that have been made."""
    if not numbers:
        return {}
    rows = sql.run(f"{_WITH_PREVIOUS} ({sql.slots(numbers)})", [seated.game.id, *numbers])
    return {
        number: seated.state.rules.sums(
            Before(points or 0, score or 0, dict(sql.as_json(rolled) or ())),
            Play(action, dict(sql.as_json(faces) or ()), sql.as_json(dice)),
        )
        for number, action, faces, dice, points, score, rolled in rows
    }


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
