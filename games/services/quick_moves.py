"""The fast path: a pupil's move in one statement, where the plain path takes three.

A process remembers the pupils and games of its last moves, so it need not read them again. It never
trusts that memory: the write itself checks the token, the game and the players. If anything is
amiss the move starts again on the plain path, which alone refuses. Its gain is in
docs/performance.md.
"""

from uuid import UUID

from games import access
from games.models import store
from games.models.seated_game import SeatedGame
from games.services.moves import Answer, Intent, try_move
from mathpro.core.errors import NotFound
from mathpro.core.recent import Recent
from mathpro.schools.access import Caller
from mathpro.schools.services import tokens

_pupils = Recent[str, Caller](most=20_000)
_games = Recent[UUID, SeatedGame](most=5000)


def remember(digest: str, caller: Caller, seated: SeatedGame) -> None:
    """Call it once nothing else will use `seated`, because the next move changes it."""
    if caller.is_player:
        _pupils.put(digest, caller)
        if not seated.game.has_ended:
            _games.put(seated.game.id, seated)


def move_from_memory(digest: str, game_id: UUID, intent: Intent) -> Answer | None:
    """None, or a refusal, only means that the plain path must decide. Never pass one on."""
    caller = _pupils.take(digest)
    if caller is None:
        return None
    seated = _games.take(game_id)
    only_if = [tokens.is_live(digest)]
    if seated and seated.game.version == intent.version:
        only_if.append(store.is_as_remembered(seated))
    else:
        seated = access.get_game(caller, game_id)
    if seated.seat_of(caller.id) is None:
        raise NotFound
    answer = try_move(caller, seated, intent, only_if)
    if answer:
        remember(digest, caller, seated)
    return answer
