from games.models.games import IN_PROGRESS, CoachLevel, Game, GameStatus, Seat, Secret
from games.models.moves import (
    ACTION_CHOICES,
    OUTCOME_CHOICES,
    RARE_OUTCOMES,
    HistoryError,
    Move,
    Mover,
    Roll,
)

__all__ = [
    "ACTION_CHOICES",
    "IN_PROGRESS",
    "OUTCOME_CHOICES",
    "RARE_OUTCOMES",
    "CoachLevel",
    "Game",
    "GameStatus",
    "HistoryError",
    "Move",
    "Mover",
    "Roll",
    "Seat",
    "Secret",
]
