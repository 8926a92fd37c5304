"""The moves that the server owes: bots' turns and timeouts."""

from datetime import datetime
from uuid import UUID

from games.models import Game, GameStatus, Mover, store
from games.services import bots
from games.services.pending_moves import PendingMoves

# Bots' moves are saved together, and this bounds how long that holds SQLite's write lock.
MOVES_PER_SAVE = 40
# A table of bots with a far target then waits for the sweep, and gives other games a turn.
SAVES_PER_CALL = 10


def is_due(game: Game, watched_until: datetime | None = None) -> bool:
    """Whether the server should move now.

    A deadline counts only up to `watched_until`, the last moment at which the service is known
    to have been up. A seat with no time left at all needs no such proof.
    """
    if game.status != GameStatus.PLAYING:
        return False
    if game.deadline is None:
        return game.bot_to_move
    return game.deadline <= max(game.turn_started_at, watched_until or game.turn_started_at)


def play_due(game_id: UUID, *, watched_until: datetime | None = None) -> None:
    """Move until it is a person's turn with time on the clock. Safe to run twice at once."""
    seated = store.load_game(game_id)
    for _ in range(SAVES_PER_CALL):
        if seated is None:
            return
        pending = PendingMoves(seated)
        while len(pending.made) < MOVES_PER_SAVE and _add_due_move(pending, watched_until):
            pass
        if not pending.made:
            return
        if not pending.save():
            seated = store.load_game(game_id)


def _add_due_move(pending: PendingMoves, watched_until: datetime | None) -> bool:
    seated = pending.seated
    turn = seated.state.turn
    if turn is None or not is_due(seated.game, watched_until):
        return False
    bot = seated.players[turn.seat].bot
    if bot is None:
        pending.move("timeout", by=Mover.CLOCK)
    elif choice := bots.choose(bot, seated.state):
        pending.move(choice.action, by=Mover.BOT, dice=choice.dice)
    else:
        return False
    return True
