"""Setting a game's clock for the seat to move."""

from datetime import timedelta

from games.models.seated_game import SeatedGame
from games.rules.clocks import Clock


def set_due(seated: SeatedGame) -> None:
    """Note what the server waits for in this turn: a bot's move, or a deadline."""
    game, turn = seated.game, seated.state.turn
    game.deadline = None
    game.bot_to_move = False
    if turn is None or game.has_ended:
        return
    mover = seated.players[turn.seat]
    if mover.bot:
        game.bot_to_move = True
        return
    seconds = Clock(**game.clock).allowance(
        turn.seat, turn_seconds=game.turn_seconds, seat_seconds=game.seat_seconds
    )
    if seconds is not None:
        game.deadline = game.turn_started_at + timedelta(seconds=seconds * mover.time_factor)
