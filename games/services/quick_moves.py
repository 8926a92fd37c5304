"""The fast path: a pupil's move in one statement, where the plain path takes three.

A process remembers the pupils and games of its last moves, so it need not read them again. It never
trusts that memory: the write itself checks the token, the game and the players. If anything is
amiss the move starts again on the plain path, which alone refuses. Its gain is in
docs/performance.md.
"""

import re
from datetime import timedelta
from typing import Any
from uuid import UUID

from games import access
from games.models import store
from games.models.seated_game import SeatedGame
from games.rules.pieces import DICE_IN_BOX
from games.rules.state import PLAYER_ACTIONS
from games.serializers.games import MoveResultShape
from games.services.moves import Intent, try_move
from mathpro.core.recent import Recent
from mathpro.schools.access import Caller
from mathpro.schools.services import tokens

_USUAL_FIELDS = {"action": str, "version": int, "dice": list, "salt": str, "hinted": bool}
_USUAL_ACTIONS = set(PLAYER_ACTIONS) - {"resign"}
_SALT = re.compile("[0-9a-f]{0,64}")

_pupils = Recent[str, Caller](most=20_000)
_games = Recent[UUID, SeatedGame](most=5000)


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


def move_from_memory(
    digest: str, game_id: UUID, data: Any, *, waited: timedelta
) -> MoveResultShape | None:
    """None, or a refusal, only means that the plain path must decide. Never pass one on."""
    intent = read_usual_intent(data)
    caller = intent and (_pupils.take(digest) or tokens.find_caller(digest))
    if not (intent and caller and caller.is_player):
        return None
    seated = _games.take(game_id)
    only_if = [tokens.is_live(digest)]
    if seated and seated.game.version == intent.version and seated.seat_of(caller.id) is not None:
        only_if.append(store.is_as_remembered(seated))
    else:
        seated = access.get_game(caller, game_id)
    answer = try_move(caller, seated, intent, waited=waited, only_if=only_if)
    if answer is None:
        return None
    _pupils.put(digest, caller)
    if not seated.game.has_ended:
        _games.put(game_id, seated)
    return answer.result
