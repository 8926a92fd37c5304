"""Exact odds, best play, and luck told apart from skill. It sees positions, and never a secret."""

from games.coach.advice import Advice, advise
from games.coach.base import Chances, Odds, odds
from games.coach.reviews import MoveReview, Review, SeatReview, review
from games.coach.values import Choice

__all__ = [
    "Advice",
    "Chances",
    "Choice",
    "MoveReview",
    "Odds",
    "Review",
    "SeatReview",
    "advise",
    "odds",
    "review",
]
