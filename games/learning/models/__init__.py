from games.learning.models.progress import Answer, PlayedGame, PupilTotal
from games.learning.models.reviews import Review, ReviewPart, SeatTotal, Solve, Urgency

__all__ = [
    "Answer",
    "PlayedGame",
    "PupilTotal",
    "Review",
    "ReviewPart",
    "SeatTotal",
    "Solve",
    "Urgency",
]
