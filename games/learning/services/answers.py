"""Storing answers to sums. An answer is not a move, so nothing here writes to a game."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db import transaction

from games import access
from games.learning.models import Answer, PupilTotal
from games.learning.serializers.answers import AnswerResultShape
from games.models import Seat
from games.models.seated_game import SeatedGame
from games.models.sums import sums_of
from games.rules.sums import Sum
from mathpro.core import timekeeper
from mathpro.core.errors import Conflict, Forbidden, Invalid
from mathpro.schools.access import Caller, own_players
from mathpro.schools.models import Player

Given = dict[str, Any]
Key = tuple[int, int, int]
"""The seat's id, the move's number and the sum's index."""


def record_answers(
    caller: Caller, game_id: UUID, *, answers: Sequence[Given], seat: int | None = None
) -> list[AnswerResultShape]:
    """All or nothing. An answer that is sent again gets the first one's result."""
    seated = access.get_game(caller, game_id)
    numbers = [_answering_seat(caller, seated, each.get("seat", seat)) for each in answers]
    sums = _find_sums(seated, answers)
    seats = {each.number: each for each in seated.game.seats.filter(number__in=set(numbers))}
    rows = [
        _marked(given, asked, seats[number])
        for given, asked, number in zip(answers, sums, numbers, strict=True)
    ]
    return [
        AnswerResultShape(move=first.move, sum=first.sum, value=first.value, correct=first.correct)
        for first in (_store(caller, rows) if rows else ())
    ]


def _answering_seat(caller: Caller, seated: SeatedGame, seat: int | None) -> int:
    if caller.is_player:
        own = seated.seat_of(caller.id)
        if own is None or seat not in (None, own):
            raise Forbidden("You can only answer for yourself.")
        return own
    if seat is None or seat >= len(seated.players) or seated.players[seat].bot:
        raise Invalid("seat", "required", "Name the seat of the pupil who answered.")
    return seat


def _find_sums(seated: SeatedGame, answers: Sequence[Given]) -> list[Sum]:
    wanted = seated.game.moves.filter(number__in={each["move"] for each in answers})
    moves = list(wanted.select_related("roll").order_by("number"))
    sums = dict(zip((m.number for m in moves), sums_of(seated.state.rules, moves), strict=True))
    for each in answers:
        if each["sum"] >= len(sums.get(each["move"], ())):
            cause = "has no such sum" if each["move"] in sums else "has not been made"
            raise Invalid(
                "answers",
                "not_found",
                f"Move {each['move']} {cause}.",
                move=each["move"],
                sum=each["sum"],
            )
    return [sums[each["move"]][each["sum"]] for each in answers]


def _marked(given: Given, asked: Sum, seat: Seat) -> Answer:
    return Answer(
        seat=seat,
        player_id=seat.player_id,
        move=given["move"],
        sum=given["sum"],
        fact=str(asked.fact or ""),
        value=given["value"],
        correct=given["value"] == asked.answer,
        milliseconds=given["milliseconds"],
    )


@transaction.atomic
def _store(caller: Caller, answers: list[Answer]) -> list[Answer]:
    """Keep those that are new, and give the first answer to each one's sum."""
    _lock_pupils(caller, {answer.player_id for answer in answers})
    earlier = Answer.objects.filter(
        seat__in={answer.seat_id for answer in answers}, move__in={each.move for each in answers}
    )
    firsts = {_key(answer): answer for answer in earlier}
    new = [answer for answer in answers if firsts.setdefault(_key(answer), answer) is answer]
    now = timekeeper.now()
    added: dict[UUID, Counter[str]] = defaultdict(Counter)
    for answer in new:
        answer.at = now
        added[answer.player_id].update({"answered": 1, "correct": int(answer.correct)})
    Answer.objects.bulk_create(new)
    PupilTotal.add(added)
    return [firsts[_key(answer)] for answer in answers]


def _lock_pupils(caller: Caller, ids: set[UUID]) -> None:
    """Two copies of one request then take turns, and no answer can outlast an erasure."""
    pupils = own_players(caller).filter(id__in=ids).order_by("id").only("left_at")
    locked: list[Player] = list(pupils.select_for_update(no_key=True, of=["self"]))
    if len(locked) < len(ids):
        raise Forbidden("You can give answers only for your own pupils.")
    if any(pupil.left_at for pupil in locked):
        raise Conflict("This pupil has left the school.", code="player_left")


def _key(answer: Answer) -> Key:
    return answer.seat_id, answer.move, answer.sum
