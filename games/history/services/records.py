"""A stored game as the record that `mathpro verify` reads."""

from collections.abc import Iterable

from games.models import Move
from games.models.seated_game import SeatedGame
from games.records.reader import FORMAT, Record
from games.showing import show_game, show_stored_move

_FROM_GAME = (
    *("id", "status", "void_reason", "version", "tournament", "created_at", "ended_at"),
    *("rules", "seats", "commitment", "secret"),
)


def moves_of(seated: SeatedGame) -> list[Move]:
    """The moves up to the version that was read: the game may have moved on since."""
    moves = Move.objects.filter(game_id=seated.game.id, number__lte=seated.game.version)
    return list(moves.select_related("roll").order_by("number"))


def show_record(seated: SeatedGame, moves: Iterable[Move]) -> Record:
    shown = show_game(seated)
    return {
        "format": FORMAT,
        "rules_version": seated.game.rules_version,
        "dice_version": seated.game.dice_version,
        **{name: shown[name] for name in _FROM_GAME},
        "moves": [show_stored_move(seated.state.rules, move) for move in moves],
    }
