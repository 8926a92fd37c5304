"""Rounds, with their tables and byes."""

from typing import Any
from uuid import UUID

from django.db import models

from games.models import Game
from mathpro.schools.models import Player
from tournaments.models.tournaments import Tournament


class RoundStatus(models.TextChoices):
    PLAYING = "playing"
    FINISHED = "finished"


class Round(models.Model):
    tournament = models.ForeignKey(
        Tournament, models.PROTECT, related_name="played_rounds", db_index=False
    )
    number = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=10, choices=RoundStatus, default=RoundStatus.PLAYING)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="round_number")
        ]


class SeatingBatch(models.Model):
    """Tables and byes of a large round that are drawn and still to be seated.

    Seating them all at once would keep every other writer waiting. While any batch is left, fewer
    games are in progress than were counted, or `needs_recount` is set, and no recount is made.
    """

    round = models.ForeignKey(Round, models.PROTECT, related_name="+")
    tables = models.JSONField(help_text="Each one's number, players' ids and `rematch`.")
    byes = models.JSONField(help_text="Each as the player's id, and any absent opponent's.")


class Table(models.Model):
    round = models.ForeignKey(Round, models.PROTECT, related_name="tables", db_index=False)
    number = models.PositiveIntegerField()
    game = models.OneToOneField(Game, models.PROTECT, related_name="+")
    rematch = models.BooleanField(default=False)
    settled = models.BooleanField(default=False, help_text="A recount has dealt with its ending.")
    through_seat = models.PositiveSmallIntegerField(null=True, help_text="In a knockout.")
    silent_seats = models.JSONField(
        default=list, help_text="Once it is settled, those whose every move was a timeout."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="table_number")]

    def unsettle(self) -> None:
        """Save it for the next recount to deal with afresh."""
        self.settled, self.through_seat, self.silent_seats = False, None, []
        self.save()


class Bye(models.Model):
    """A round passed without a game. With an `opponent`, who was not there, it is a walkover."""

    round = models.ForeignKey(Round, models.PROTECT, related_name="byes", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    opponent = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "player"], name="one_bye")]


def replayed_games(tournament_id: UUID) -> dict[UUID, list[UUID]]:
    """For each of a tournament's replays, the earlier games at its table, oldest first."""
    replayed = Game.objects.filter(tournament_id=tournament_id, replay_id__isnull=False)
    originals: dict[Any, UUID] = dict(replayed.values_list("replay_id", "id"))
    earlier: dict[UUID, list[UUID]] = {}
    for replay_id in originals:
        id, earlier[replay_id] = replay_id, []
        while id := originals.get(id):
            earlier[replay_id].insert(0, id)
    return earlier
