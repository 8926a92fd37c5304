from games.learning.models.progress import Answer, AnswerTotal, PlayedGame
from games.learning.models.reviews import Review, ReviewPart, SeatTotal, Solve, Urgency

__all__ = [
    "Answer",
    "AnswerTotal",
    "PlayedGame",
    "Review",
    "ReviewPart",
    "SeatTotal",
    "Solve",
    "Urgency",
]
