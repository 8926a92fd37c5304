"""What each pupil has answered and decided. It is theirs, and goes when they are erased.

A report must not slow down as the years pass. So each of its queries reads one of the indexes here
and no row, and the longest count is kept as a running total.
"""

from django.db import models

from games.models import Seat
from mathpro.schools.models import Player


class Answer(models.Model):
    """A pupil's first answer to one sum of a game that they were seated at."""

    seat = models.ForeignKey(Seat, models.PROTECT, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="answers", db_index=False)
    move = models.PositiveIntegerField(help_text="Its number in the game.")
    sum = models.PositiveSmallIntegerField(help_text="An index into the move's sums.")
    fact = models.CharField(max_length=5, blank=True, help_text="Such as 5+7, if it is one.")
    value = models.PositiveIntegerField()
    correct = models.BooleanField()
    milliseconds = models.PositiveIntegerField()
    at = models.DateTimeField(help_text="When the server received it.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "move", "sum"], name="one_answer")]
        indexes = [
            models.Index(fields=["player", "at", "correct"], name="answer_by_time"),
            models.Index(
                fields=["player", "fact", "at", "id", "correct", "milliseconds"],
                name="answer_by_fact",
            ),
        ]


class AnswerTotal(models.Model):
    """All of a pupil's answers, counted. It changes with them, under the player's lock."""

    player = models.OneToOneField(Player, models.PROTECT, primary_key=True, related_name="+")
    answered = models.PositiveIntegerField(default=0)
    correct = models.PositiveIntegerField(default=0)


class PlayedGame(models.Model):
    """A finished game that a pupil played, with their own decisions as its review judged them."""

    seat = models.OneToOneField(Seat, models.PROTECT, primary_key=True, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    at = models.DateTimeField(help_text="When the game ended.")
    decisions = models.PositiveIntegerField(default=0)
    best = models.PositiveIntegerField(default=0)
    too_careful = models.PositiveIntegerField(default=0)
    too_bold = models.PositiveIntegerField(default=0)
    keeps = models.PositiveIntegerField(default=0, help_text="The decisions between melds.")
    best_keeps = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(fields=["player", "at", "decisions", "best"], name="played_by_time")
        ]
