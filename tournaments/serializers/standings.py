"""The standings of pupils and of classes, by results and by skill."""

from typing import Self
from uuid import UUID

from django.db.models import Avg, Count
from rest_framework import serializers

from mathpro.core.shapes import about, described_by, shape
from tournaments.formats.scoring import plain_number, shared_ranks
from tournaments.models import Standing, Tournament
from tournaments.serializers.entrants import PlayerInClassShape, player_in_class


@shape
class TiebreakShape:
    name: str
    value: float


@shape
class StandingShape(PlayerInClassShape):
    rank: int = about("In the whole tournament, whatever the filters.")
    points: float
    score: int
    games: int
    wins: int
    byes: int = about("With walkovers. Neither is a game or a win.")
    tiebreaks: list[TiebreakShape]

    @classmethod
    def of(cls, row: Standing) -> Self:
        return cls(
            **player_in_class(row),
            rank=row.rank,
            points=plain_number(row.points),
            score=row.score,
            games=row.games,
            wins=row.wins,
            byes=row.byes,
            tiebreaks=[TiebreakShape(**each) for each in row.tiebreaks],
        )


@shape
class ClassStandingShape:
    rank: int
    classroom: UUID
    name: str
    points: float = about("The mean over `entrants`.")
    entrants: int = about("Those who have finished a game.")

    @classmethod
    def each_of(cls, tournament: Tournament) -> list[Self]:
        """From the stored standings, in one query."""
        rows = tournament.with_classes(tournament.standings.all())
        played = rows.filter(games__gt=0, class_id__isnull=False)
        classes = list(
            played.values_list("class_id", "class_name")
            .annotate(mean=Avg("points"), count=Count("id"))
            .order_by("-mean", "class_name")
        )
        ranks = shared_ranks(mean for _, _, mean, _ in classes)
        return [
            cls(rank=rank, classroom=id, name=name, points=plain_number(mean), entrants=count)
            for rank, (id, name, mean, count) in zip(ranks, classes, strict=True)
        ]


@shape
class SkillStandingShape(PlayerInClassShape):
    # The released schema does not allow null here, and may only be added to.
    classroom_name: str | None = described_by(serializers.CharField())
    rank: int | None = about("Null with too few decisions.")
    cost_per_decision: float | None = about("(cost + penalty) / decisions, in points.")
    decisions: int
    cost: float = about("The sum of the reviews' costs.")
    penalty: float = about("Added for timeouts.")
    luck: float
    games: int
