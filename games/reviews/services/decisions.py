"""Counting each pupil's own decisions in a game that has been reviewed."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from games.coach import MoveReview
from games.models import Game, GameStatus, Mover
from games.reviews.models import PlayedGame, PlayedTotal, Review
from mathpro.schools.services.schools import hold_off_erasures

_NOT_PLAYING = ("timeout", "resign")


def count_decisions(game: Game, reviewed: Sequence[MoveReview]) -> None:
    """Bring the game's `PlayedGame` rows into line with it. Safe to run twice at once."""
    rows = _played_by(game, reviewed)
    with transaction.atomic():
        hold_off_erasures(game.school_id)
        # This locks the review, which a void also writes to. So either the status that is read
        # next is the void's, or the void comes later and has the game counted again.
        if Review.objects.filter(game=game, counted=False).update(counted=True):
            counts = Game.objects.filter(id=game.id, status=GameStatus.FINISHED).exists()
            erased_at = dict(game.seats.values_list("id", "player__erased_at"))
            new = [row for row in rows if counts and not erased_at[row.seat_id]]
            _replace(PlayedGame.objects.filter(seat__in=list(erased_at)), new)


def _replace(old: QuerySet[PlayedGame], new: list[PlayedGame]) -> None:
    changes: dict[UUID, Counter[str]] = defaultdict(Counter)
    for sign, rows in (-1, list(old)), (1, new):
        for row in rows:
            counts = {"games": 1, "decisions": row.decisions, "best": row.best}
            changes[row.player_id].update({name: sign * count for name, count in counts.items()})
    PlayedTotal.add(changes)
    old.delete()
    PlayedGame.objects.bulk_create(new)


def _played_by(game: Game, reviewed: Sequence[MoveReview]) -> list[PlayedGame]:
    """A pupil who only timed out or left has not played."""
    own = (Mover.PLAYER, Mover.STAFF) if game.one_screen else (Mover.PLAYER,)
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    made = game.moves.order_by("number").values_list("action", "by")
    for (action, by), move in zip(made, reviewed, strict=True):
        if action not in _NOT_PLAYING:
            counts[move.seat].update(_kinds(action, move) if move.decision and by in own else ())
    assert game.ended_at
    # With a filter on the player, PostgreSQL may go through every pupil while its statistics lag.
    seats = game.seats.values_list("id", "number", "player_id", "player__bot")
    return [
        PlayedGame(seat_id=id, player_id=player, at=game.ended_at, **counts[number])
        for id, number, player, bot in seats
        if number in counts and not bot
    ]


def _kinds(action: str, move: MoveReview) -> list[str]:
    """The columns of `PlayedGame` that a decision counts towards."""
    is_best = not move.mistake
    applies = {
        "decisions": True,
        "best": is_best,
        "too_careful": not is_best and action == "bank",
        "too_bold": not is_best and move.best == ("bank", ()),
        "keeps": action == "keep",
        "best_keeps": is_best and action == "keep",
    }
    return [name for name, does in applies.items() if does]
