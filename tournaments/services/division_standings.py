"""A competition's table, added up from the standings of its finished tournaments."""

from collections import defaultdict
from itertools import groupby
from operator import itemgetter
from typing import Any
from uuid import UUID

from django.db.models import F, FilteredRelation, Q

from mathpro.core import sql
from tournaments.formats.placings import best_total, placing_points
from tournaments.formats.scoring import shared_ranks
from tournaments.models import (
    Division,
    DivisionStanding,
    EntrantStatus,
    Standing,
    TournamentStatus,
)
from tournaments.streams.events import announce_competition


def tally_division(division_id: int) -> None:
    """Call it in the transaction that changes a result, after saving the tournament.

    The division's lock makes two tournaments that finish together count each other.
    """
    division = Division.objects.select_for_update(no_key=True).get(id=division_id)
    placings: dict[UUID, list[float]] = defaultdict(list)
    classes: dict[UUID, dict[str, Any]] = {}
    stayed = set()
    for _, group in groupby(_placed(division), itemgetter(0)):
        rows = list(group)
        points = placing_points([row[2] for row in rows])
        for _, player, rank, status, *room in rows:
            placings[player].append(points[rank])
            classes[player] = dict(zip(("class_id", "class_name", "class_year"), room, strict=True))
            if status != EntrantStatus.WITHDRAWN:
                stayed.add(player)
    best_of = division.competition.best_of
    totals = {player: best_total(points, best_of) for player, points in placings.items()}
    in_order = sorted(totals, key=lambda player: (-totals[player], player))
    ranks = shared_ranks(map(totals.get, in_order))
    stored = [
        {
            "division_id": division_id,
            "player_id": player,
            "position": position,
            "rank": rank,
            "points": totals[player],
            "tournaments": len(placings[player]),
            "has_withdrawn": player not in stayed,
            **classes[player],
        }
        for position, (player, rank) in enumerate(zip(in_order, ranks, strict=True))
    ]
    division.standings.all().delete()
    sql.Insert(DivisionStanding, stored).run()
    announce_competition(division.competition_id)


def _placed(division: Division) -> list[Any]:
    """Everyone who earns placing points, a tournament at a time, with the latest to end last."""
    finished = division.tournaments.filter(status=TournamentStatus.FINISHED)
    same_tournament = Q(player__entries__tournament=F("tournament"))
    rows = Standing.objects.filter(tournament__in=finished, games__gt=0)
    entries = rows.annotate(entry=FilteredRelation("player__entries", condition=same_tournament))
    columns = ("status", "kept_classroom_id", "kept_classroom_name", "kept_year")
    placed = entries.order_by("tournament__ended_at", "tournament_id").values_list(
        "tournament_id", "player_id", "rank", *(f"entry__{name}" for name in columns)
    )
    return [row for row in placed if row[3] != EntrantStatus.DISQUALIFIED]
