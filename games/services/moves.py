"""A move that a player or a member of staff asks for."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.db import transaction

from games import access
from games.models import GameStatus, Move, Mover
from games.models.seated_game import SeatedGame
from games.rules import Action, IllegalMove
from games.rules.state import turn_of
from games.serializers.games import GameShape, MoveResultShape
from games.serializers.moves import MoveShape
from games.services.due_moves import is_due, prompt
from games.services.pending_moves import PendingMoves
from mathpro.core.errors import Busy, Conflict, Forbidden, Invalid, Refusal
from mathpro.schools.access import Caller
from mathpro.schools.services import audit

# How often a move is worked out again after losing a race. The next read usually shows a repeat or
# a stale version. Only a resignation, which names no version, can lose many in a row.
ATTEMPTS = 50


@dataclass(frozen=True, slots=True)
class Intent:
    action: Action
    version: int | None = None
    dice: Sequence[int] = ()
    salt: str = ""
    seat: int | None = None
    hinted: bool = False


class MadeMove(NamedTuple):
    result: MoveResultShape
    is_new: bool


def make_move(caller: Caller, game_id: UUID, intent: Intent, *, waited: timedelta) -> MadeMove:
    """Authorise, recognise a repeat, and only then check the game's status and version."""
    for _ in range(ATTEMPTS):
        seated = access.get_game(caller, game_id)
        seat = _acting_seat(caller, seated, intent)
        if earlier := _find_repeat(caller, seated, intent, seat):
            [move] = MoveShape.each_for(access.own_seats(caller, seated), seated, [earlier])
            result = MoveResultShape(move=move, game=GameShape.of(seated, caller))
            return MadeMove(result, is_new=False)
        pending = work_out(caller, seated, intent, waited=waited)
        is_audited = intent.action == "resign" and not caller.is_player
        with transaction.atomic() if is_audited else nullcontext():
            if not pending.save():
                continue
            if is_audited:
                audit.record(caller, "game.resign", seated.game.id, seat=seat)
        return MadeMove(_follow_up(caller, pending), is_new=True)
    raise Busy


def work_out(
    caller: Caller, seated: SeatedGame, intent: Intent, *, waited: timedelta
) -> PendingMoves:
    """Make a new move in memory, in a game that the caller may see. Unsaved, it spoils `seated`.

    `waited` is how long the server has kept the move waiting, which its turn gets back.
    """
    _check_open(caller, seated, intent)
    if seated.game.deadline and intent.action != "resign":
        # The deadline is worked out afresh from the turn's start.
        seated.game.turn_started_at += waited
    seat = _acting_seat(caller, seated, intent)
    if not caller.is_player:
        access.require_seat(caller, seated, turn_of(seated.state).seat if seat is None else seat)
    return _play(caller, seated, intent, seat)


def _follow_up(caller: Caller, saved: PendingMoves) -> MoveResultShape:
    """Prompt any bot's reply, and give the move as its maker may see it."""
    seated, [result], [times] = saved.seated, saved.results, saved.times
    if is_due(seated.game):
        prompt([seated.game.id])
    return result.with_times(times, access.own_seats(caller, seated)) if seated.is_timed else result


def _acting_seat(caller: Caller, seated: SeatedGame, intent: Intent) -> int | None:
    """The seat that the move is for. None means the seat to move, whichever it is."""
    if intent.seat is not None and intent.seat >= len(seated.players):
        raise Invalid(
            "seat",
            "max_value",
            f"This game's seats are 0 to {len(seated.players) - 1}.",
            max_value=len(seated.players) - 1,
        )
    if caller.is_player:
        own = seated.seat_of(caller.id)
        if intent.seat not in (None, own):
            raise Forbidden("You can only move for your own seat.")
        return own
    if intent.action == "resign" and intent.seat is None:
        raise Invalid("seat", "required", "Name the seat that resigns.")
    return intent.seat


def _find_repeat(
    caller: Caller, seated: SeatedGame, intent: Intent, seat: int | None
) -> Move | None:
    if intent.action == "resign":
        if seat is None or not seated.state.seats[seat].resigned:
            return None
        return seated.game.moves.get(action="resign", seat=seat)
    if intent.version is None or intent.version >= seated.game.version:
        return None
    move = seated.game.moves.select_related("roll").get(number=intent.version + 1)
    roll = getattr(move, "roll", None)
    is_same = (
        (move.actor_id, move.action, move.dice) == (caller.id, intent.action, sorted(intent.dice))
        and seat in (None, move.seat)
        and (roll is None or roll.salt == intent.salt)
    )
    return move if is_same else None


def _check_open(caller: Caller, seated: SeatedGame, intent: Intent) -> None:
    game = seated.game
    if game.has_ended:
        code, detail = "game_over", "This game is over."
    elif game.status == GameStatus.PAUSED:
        code, detail = "game_paused", "The game is paused. Wait for your teacher."
    elif intent.action != "resign" and intent.version != game.version:
        code, detail = "stale_version", "The game has moved on. Look at the table again."
    else:
        return
    params = {"version": game.version}
    raise Conflict(detail, code=code, params=params, game=GameShape.of(seated, caller))


def _play(caller: Caller, seated: SeatedGame, intent: Intent, seat: int | None) -> PendingMoves:
    pending = PendingMoves(seated)
    try:
        pending.move(
            intent.action,
            by=Mover.PLAYER if caller.is_player else Mover.STAFF,
            actor_id=caller.id,
            sign_in_id=caller.sign_in,
            seat=seat,
            dice=intent.dice,
            salt=intent.salt,
            hinted=intent.hinted,
        )
    except IllegalMove as error:
        params = {"action": intent.action, "dice": intent.dice}
        if error.code in ("not_a_meld", "more_dice_fit"):
            raise Refusal(str(error), code=error.code, params=params) from None
        shown = GameShape.of(seated, caller)
        raise Conflict(str(error), code=error.code, params=params, game=shown) from None
    return pending
