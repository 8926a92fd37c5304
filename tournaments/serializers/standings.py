"""The standings of pupils and of classes."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Avg, Count
from django.http import StreamingHttpResponse

from mathpro.core import csv
from tournaments.formats.scoring import SCHEMES, shared_ranks
from tournaments.models import Standing, Tournament
from tournaments.services.standings import plain_number
from tournaments.showing.tournaments import show_player


def show_standing(row: Standing) -> dict[str, Any]:
    return {
        "rank": row.rank,
        **show_player(row.player),
        "points": plain_number(row.points),
        "score": row.score,
        "games": row.games,
        "wins": row.wins,
        "byes": row.byes,
        "tiebreaks": row.tiebreaks,
    }


def download_standings(tournament: Tournament, rows: Iterable[Standing]) -> StreamingHttpResponse:
    columns = ["rank", "name", "classroom", "year", "points", "score", "games", "wins", "byes"]
    further = [name for name in SCHEMES[tournament.format].tiebreaks if name not in columns]
    lines = [
        [
            *(row.rank, row.player.name, room.name if room else "", room.year if room else ""),
            *(plain_number(row.points), row.score, row.games, row.wins, row.byes),
            *(each["value"] for each in row.tiebreaks if each["name"] in further),
        ]
        for row in rows
        for room in [row.player.classroom]
    ]
    return csv.download("standings.csv", [*columns, *further], lines)


def show_class_standings(tournament: Tournament) -> list[dict[str, Any]]:
    """From the stored standings, in one query, so that a pupil who changes class moves with it."""
    played = tournament.standings.filter(games__gt=0, player__classroom__isnull=False)
    classes = list(
        played.values_list("player__classroom", "player__classroom__name")
        .annotate(mean=Avg("points"), count=Count("id"))
        .order_by("-mean", "player__classroom__name")
    )
    ranks = shared_ranks(mean for _, _, mean, _ in classes)
    return [
        {"rank": rank, "classroom": id, "name": name, "points": plain_number(mean), "entrants": n}
        for rank, (id, name, mean, n) in zip(ranks, classes, strict=True)
    ]


def download_class_standings(rows: Iterable[dict[str, Any]]) -> StreamingHttpResponse:
    columns = ["rank", "name", "points", "entrants"]
    return csv.download("class-standings.csv", columns, [[r[c] for c in columns] for r in rows])
