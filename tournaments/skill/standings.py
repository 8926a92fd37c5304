"""The skill standings, added up from the totals that the review job stored for each seat."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db.models import Count, Sum

from games.learning.models import Review, SeatTotal
from games.models import GameStatus
from mathpro.schools.models import Player
from tournaments.services.skill_standings import Tally, rank_by_skill
from tournaments.showing.tournaments import show_player

Ranked = tuple[int | None, Tally]


def count_waiting(tournament_id: UUID) -> int:
    """The finished games that the job has yet to review."""
    return Review.objects.filter(
        ready=False, game__tournament_id=tournament_id, game__status=GameStatus.FINISHED
    ).count()


def rank_entrants(tournament_id: UUID, entrants: Sequence[UUID]) -> list[Ranked]:
    """These entrants, with their ranks among everyone. A void game counts for nothing."""
    totals = (
        SeatTotal.objects.filter(
            seat__game__tournament_id=tournament_id, seat__game__status=GameStatus.FINISHED
        )
        .values_list("seat__player_id")
        .annotate(Count("pk"), Sum("decisions"), Sum("cost"), Sum("penalty"), Sum("luck"))
    )
    tallies = {id: Tally(id) for id in entrants} | {row[0]: Tally(*row) for row in totals}
    wanted = set(entrants)
    return [each for each in rank_by_skill(tallies.values()) if each[1].player in wanted]


def show_rows(rows: Sequence[Ranked]) -> list[dict[str, Any]]:
    players = Player.objects.select_related("classroom").in_bulk([row[1].player for row in rows])
    return [
        {
            "rank": rank,
            **show_player(players[tally.player]),
            "cost_per_decision": tally.cost_per_decision,
            "decisions": tally.decisions,
            "cost": tally.cost,
            "penalty": tally.penalty,
            "luck": tally.luck,
            "games": tally.games,
        }
        for rank, tally in rows
    ]
