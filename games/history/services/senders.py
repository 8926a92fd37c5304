"""Who sent each move, and for a pupil's own, under which sign-in."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from games.models import Move, Mover
from mathpro.core import sql
from mathpro.schools.models import SignIn

_SENDERS = {
    Mover.PLAYER: "own card, sign-in unknown",
    Mover.STAFF: "staff",
    Mover.BOT: "bot",
    Mover.CLOCK: "the clock",
}


def sign_ins_behind(moves: Sequence[Move]) -> dict[UUID, SignIn]:
    """Those that are still kept, by id, in one query."""
    ids = {move.sign_in_id for move in moves if move.sign_in_id}
    return {each.id: each for each in SignIn.objects.filter(id__in=sql.ids(ids)).order_by("number")}


def sign_in_of(move: Move, sign_ins: Mapping[UUID, SignIn]) -> SignIn | None:
    return sign_ins.get(move.sign_in_id) if move.sign_in_id else None


def sender_of(move: Move, sign_ins: Mapping[UUID, SignIn]) -> str:
    """In words that name nobody."""
    return str(sign_in_of(move, sign_ins) or _SENDERS[Mover(move.by)])
