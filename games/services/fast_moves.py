"""The fast path: all the pupils' moves that are waiting, saved together in one statement.

A process remembers the pupils and games of its last moves, so it need not read them again. It never
trusts that memory: the write itself checks the token, the game and the players. A move that
fails is tried once more on a fresh read, and then left to the plain path, which alone refuses.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple
from uuid import UUID

from games.models import store
from games.models.seated_game import SeatedGame
from games.rules.pieces import DICE_IN_BOX
from games.rules.state import PLAYER_ACTIONS
from games.services.due_moves import is_due, prompt
from games.services.moves import Intent, work_out
from games.services.pending_moves import PendingMoves, save_together
from games.streams.events import Stamp
from mathpro.core.errors import Refusal
from mathpro.core.recent import Recent
from mathpro.schools.access import Caller
from mathpro.schools.services import tokens
from mathpro.server.hooks import SentMove

_USUAL_FIELDS = {"action": str, "version": int, "dice": list, "salt": str, "hinted": bool}
_USUAL_ACTIONS = set(PLAYER_ACTIONS) - {"resign"}
_SALT = re.compile("[0-9a-f]{0,64}")

_pupils = Recent[str, Caller](most=20_000)
_games = Recent[UUID, SeatedGame](most=5000)


class _Asked(NamedTuple):
    place: int
    sent: SentMove
    caller: Caller
    intent: Intent


def read_usual_intent(data: Any) -> Intent | None:
    """A body as clients usually send it. Any other is left to `NewMoveSerializer`."""
    if type(data) is not dict or not data.keys() <= _USUAL_FIELDS.keys():
        return None
    if any(type(value) is not _USUAL_FIELDS[name] for name, value in data.items()):
        return None
    action, dice = data.get("action"), data.get("dice", ())
    is_usual = (
        action in _USUAL_ACTIONS
        and data.get("version", -1) >= 0
        and _SALT.fullmatch(data.get("salt", ""))
        and (0 < len(dice) <= DICE_IN_BOX if action == "keep" else not (dice or data.get("hinted")))
        and all(type(die) is int and die >= 0 for die in dice)
    )
    return Intent(**data) if is_usual else None


def move_from_memory(batch: Sequence[SentMove]) -> list[bytes | None]:
    """The response to each. None only means that the plain path must decide."""
    # A game can take one move at a time, so any other for it is a repeat or will be refused.
    asked = {each.sent.game_id: each for each in reversed([*_usual_moves(batch)])}
    held = {
        id: seated
        for id, each in asked.items()
        if (seated := _games.take(id)) and seated.game.version == each.intent.version
    }
    saved = _save(held | store.load_games(asked.keys() - held.keys()), asked)
    # A pause or an outage outdates every game at once. On the plain path, so many moves would
    # overload the server, and the time given back for that would outdate them all again.
    saved |= _save(store.load_games(held.keys() - saved.keys()), asked)
    results: list[bytes | None] = [None] * len(batch)
    for id, made in saved.items():
        (place, sent, caller, _), [event] = asked[id], made.events
        # A move's response is its event, as the mover's own stream sends it.
        results[place] = Stamp(*event.stamp).data_for(event, {str(caller.id)}).encode()
        if is_due(made.seated.game):
            prompt([id])
        _pupils.put(sent.digest, caller)
        if not made.seated.game.has_ended:
            _games.put(id, made.seated)
    return results


def _usual_moves(batch: Sequence[SentMove]) -> Iterator[_Asked]:
    intents = [read_usual_intent(sent.data) for sent in batch]
    digests = {sent.digest for sent, intent in zip(batch, intents, strict=True) if intent}
    pupils = {digest: pupil for digest in digests if (pupil := _pupils.take(digest))}
    pupils |= tokens.find_pupils(digests - pupils.keys())
    for place, (sent, intent) in enumerate(zip(batch, intents, strict=True)):
        if intent and sent.digest in pupils:
            yield _Asked(place, sent, pupils[sent.digest], intent)


def _save(games: dict[UUID, SeatedGame], asked: dict[UUID, _Asked]) -> dict[UUID, PendingMoves]:
    """Make the move that is asked in each of these games. Gives those that were saved."""
    pending = []
    for id, seated in games.items():
        _, sent, caller, intent = asked[id]
        if seated.game.school_id == caller.school_id and seated.seat_of(caller.id) is not None:
            with suppress(Refusal):
                pending.append(work_out(caller, seated, intent, waited=sent.waited))
    saved = save_together(pending, {id: asked[id].sent.digest for id in games}) if pending else ()
    return {each.seated.game.id: each for each in saved}
