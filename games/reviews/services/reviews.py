"""Reviewing stored games a moment at a time, so that none is too long for a job or a request."""

import time
import zlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import Any
from uuid import UUID

import orjson
from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef

from games import coach
from games.coach.reviews import as_hinted, review_moves, review_seats
from games.coach.values import Solver
from games.models import Game, GameStatus, Move, Seat
from games.models.seated_game import SeatedGame
from games.reviews.models import Review, ReviewPart, SeatTotal, Urgency
from games.reviews.services.decisions import count_decisions
from games.reviews.services.solves import find_model, find_solver, is_in_play
from games.rules import Play, State, parse_rules, start
from games.rules.state import dump_state, load_state
from mathpro.core import sql
from mathpro.core.sweeper import Sweeper

# With a sweep twice a second, reviews take a fraction of one core however many games end at once.
SWEEP_SECONDS = 0.25
STRETCH_SECONDS = 0.075
# With more tournament games than this in play, moves need the processor, so a sweep reviews only
# one game. Without Redis, reviews share the moves' process, so one game in play is enough.
BUSY_GAMES = 100 if settings.REDIS_URL else 0
# More than this end faster than those sweeps could review them. So reviews wait for a lull.
CROWD = 400
REQUEST_SECONDS = 0.3
CATCH_UP_SECONDS = 0.15
GAMES_AT_ONCE = 100
MOVES_AT_ONCE = 1000
UNCOUNTED = Review.objects.filter(counted=False)


_sweeper = Sweeper()
# A long game goes to the back after each stretch, so that it holds up no tournament.
_DUE = UNCOUNTED.order_by("urgency", "moves_done", "created_at")


def follow_endings(ended: Sequence[SeatedGame]) -> None:
    """The skill standings need every tournament game reviewed, and progress every pupil's.

    Call it in the transaction that ends the games. A void one is counted again, as nothing.
    The rows are the queue, and the sweep sets the pace.
    """
    queued = []
    for each in ended:
        game = each.game
        if game.status == GameStatus.VOID:
            Review.objects.filter(game_id=game.id).update(counted=False)
        elif game.tournament_id or not all(player.bot for player in each.players):
            urgency = Urgency.AWAITED if game.tournament_id else Urgency.PRACTICE
            queued.append({"game_id": game.id, "urgency": urgency.value})
    sql.Insert(Review, queued, on_conflict="DO NOTHING").run()


def find_review(game_id: UUID) -> coach.Review | None:
    """An ended game's review. A short one is made at once; None means that a job will finish it."""
    review, _ = Review.objects.get_or_create(game_id=game_id)
    if not review.ready:
        advance_review(game_id, seconds=REQUEST_SECONDS)
        review.refresh_from_db()
    if not review.ready:
        if review.urgency != Urgency.AWAITED:
            Review.objects.filter(game_id=game_id).update(urgency=Urgency.AWAITED)
        return None
    totals = SeatTotal.objects.filter(seat__game_id=game_id).order_by("seat__number")
    seats = [coach.SeatReview(*row) for row in totals.values_list(*coach.SeatReview._fields)]
    measure: Any = review.measure
    return coach.Review(measure, review.exact, seats, _stored_moves(review))


def sweep_reviews() -> None:
    due = list(_DUE.values_list("game_id", "urgency")[:GAMES_AT_ONCE])
    if not due:
        return
    ids = [id for id, _ in due]
    games = Game.objects.filter(status=GameStatus.PLAYING, tournament_id__isnull=False)
    playing = games[: CROWD + 1].count()
    seconds = 0 if playing > BUSY_GAMES else SWEEP_SECONDS
    if is_in_play():
        if playing > CROWD:
            return
        # Of the reviews that nobody awaits, take one, or none if this process also makes moves.
        awaited = [id for id, urgency in due if urgency == Urgency.AWAITED]
        ids = awaited + ids[len(awaited) :][: 1 if settings.REDIS_URL else 0]
    _sweeper.sweep(ids, partial(advance_review, seconds=STRETCH_SECONDS), seconds=seconds)


def catch_up(player_ids: Collection[UUID]) -> int:
    """Work for a moment on these pupils' games that are still to count. Gives how many are left."""
    seats = Seat.objects.filter(game=OuterRef("game"), player__in=sql.ids(player_ids))
    due = _DUE.filter(Exists(seats))
    ids = list(due.values_list("game_id", flat=True)[:GAMES_AT_ONCE])
    work = partial(advance_review, seconds=CATCH_UP_SECONDS)
    _sweeper.sweep(ids, work, seconds=CATCH_UP_SECONDS)
    return due.count() if ids else 0


def advance_review(game_id: UUID, *, seconds: float) -> None:
    """Review the next moves, and after the last count the game towards its pupils' progress."""
    review = Review.objects.select_related("game").get(game_id=game_id)
    if not review.ready:
        _review_more(review, stop_at=time.monotonic() + seconds)
        review.refresh_from_db(fields=["ready", "moves_done", "counted"])
    if review.ready and not review.counted:
        count_decisions(review.game, _stored_moves(review))


def _review_more(review: Review, *, stop_at: float) -> None:
    """Of two that run at once, only the first to save counts."""
    game, game_id = review.game, review.game_id
    rules = parse_rules(game.rules)
    state = start(rules, len(game.state["seats"]))
    solver = _solver_to_go_on_with(review, state)
    if solver is None:
        return
    if review.state:
        state = load_state(rules, review.state)
    moves: list[coach.MoveReview] = []
    hinted = set(game.moves.filter(hinted=True).values_list("number", flat=True))
    plays = _plays(game_id, after=review.moves_done)
    for move, after in review_moves(solver, state, plays, scores_add_up=game.scores_add_up):
        moves.append(as_hinted(move) if review.moves_done + len(moves) + 1 in hinted else move)
        state = after
        if time.monotonic() > stop_at:
            break
        # In embedded mode this hands the GIL to a waiting move at once.
        time.sleep(0)
    moves_done = review.moves_done + len(moves)
    ready = moves_done == game.version
    seats = review_seats(solver, state, _stored_moves(review) + moves) if ready else []
    part = ReviewPart(review=review, moves_before=review.moves_done, moves=_pack(moves))
    totals = _totals(game_id, seats)
    with transaction.atomic():
        unchanged = Review.objects.filter(pk=game_id, ready=False, moves_done=review.moves_done)
        if unchanged.update(
            moves_done=moves_done,
            state=None if ready else dump_state(state),
            ready=ready,
            counted=False,
            measure=solver.measure,
            exact=solver.exact,
        ):
            part.save()
            SeatTotal.objects.filter(seat__in=[each.seat_id for each in totals]).delete()
            SeatTotal.objects.bulk_create(totals)


def _solver_to_go_on_with(review: Review, state: State) -> Solver | None:
    """One review must not mix a model's values with exact ones, or its sums would not add up."""
    if review.moves_done and not review.exact:
        return find_model(state)
    solver = find_solver(review.game, state)
    return None if review.moves_done and solver and not solver.exact else solver


def _plays(game_id: UUID, *, after: int) -> Iterator[Play]:
    moves = Move.objects.filter(game_id=game_id, number__gt=after).order_by("number")
    rows: Iterable[Any] = moves.values_list("action", "roll__faces", "dice", "seat")[:MOVES_AT_ONCE]
    for action, faces, dice, seat in rows:
        yield Play(action, faces and dict(faces), dice, seat)


def _totals(game_id: UUID, seats: list[coach.SeatReview]) -> list[SeatTotal]:
    ids = Seat.objects.filter(game_id=game_id).order_by("number").values_list("id", flat=True)
    return [SeatTotal(seat_id=id, **seat._asdict()) for seat, id in zip(seats, ids, strict=False)]


def _pack(moves: list[coach.MoveReview]) -> bytes:
    return zlib.compress(orjson.dumps([tuple(move) for move in moves]))


def _stored_moves(review: Review) -> list[coach.MoveReview]:
    parts = review.parts.filter(moves_before__lt=review.moves_done).order_by("moves_before")
    return [
        _unpack(*fields)
        for packed in (parts.values_list("moves", flat=True) if review.moves_done else ())
        for fields in orjson.loads(zlib.decompress(packed))
    ]


def _unpack(*fields: Any) -> coach.MoveReview:
    move = coach.MoveReview(*fields)
    return move._replace(best=move.best and (move.best[0], tuple(move.best[1])))
