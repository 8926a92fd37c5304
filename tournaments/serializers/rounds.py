"""Rounds, and whom each table is waiting for."""

from collections import defaultdict
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from games.models import IN_PROGRESS, GameStatus
from mathpro.schools.models import full_name
from tournaments.models import Format, Replay, Round, RoundStatus, Tournament


def rounds_with_counts(tournament: Tournament) -> QuerySet[Any]:
    return tournament.played_rounds.order_by("number").annotate(
        table_count=Count("tables"),
        tables_playing=Count("tables", filter=Q(tables__game__status__in=IN_PROGRESS)),
        rematches=Count("tables", filter=Q(tables__rematch=True)),
    )


def show_summary(round: Any) -> dict[str, Any]:
    """For one of `rounds_with_counts`."""
    return _summary(round, round.table_count, round.tables_playing, round.rematches)


def _summary(round: Round, tables: int, playing: int, rematches: int) -> dict[str, Any]:
    where = "1 table" if rematches == 1 else f"{rematches} tables"
    note = f"A rematch was forced at {where}: those here could not all have a new opponent."
    return {
        "number": round.number,
        "status": round.status,
        "table_count": tables,
        "tables_playing": playing,
        "note": note if rematches else None,
    }


def show_round(tournament: Tournament, round: Round) -> dict[str, Any]:
    seats = round.tables.order_by("number", "game__seats__number").values(
        *("id", "number", "game_id", "rematch", "settled", "through_seat", "game__status"),
        *("game__deadline", "game__state__turn__seat", "game__seats__player_id"),
        "game__state__round",
        *("game__seats__player__first_name", "game__seats__player__last_name"),
    )
    grouped = [list(rows) for _, rows in groupby(seats, itemgetter("id"))]
    replaced = defaultdict(list)
    replays = Replay.objects.filter(table__round=round).order_by("id")
    for table_id, game_id in replays.values_list("table_id", "original_id"):
        replaced[table_id].append(game_id)
    tables = [_show_table(tournament, rows, replaced[rows[0]["id"]]) for rows in grouped]
    byes = list(round.byes.order_by("id").values_list("player_id", "opponent_id"))
    playing = sum(table["status"] == RoundStatus.PLAYING for table in tables)
    return {
        **_summary(round, len(tables), playing, sum(table["rematch"] for table in tables)),
        "tables": tables,
        "byes": [player for player, _ in byes],
        "walkovers": [{"player": player, "opponent": other} for player, other in byes if other],
        "server_time": timezone.now(),
    }


def _show_table(tournament: Tournament, seats: list[Any], replaced: list[Any]) -> dict[str, Any]:
    table = seats[0]
    players = [seat["game__seats__player_id"] for seat in seats]
    names = [
        full_name(seat["game__seats__player__first_name"], seat["game__seats__player__last_name"])
        for seat in seats
    ]
    status, waiting_for = table["game__status"], None
    if status in IN_PROGRESS:
        seat = table["game__state__turn__seat"]
        deadline = table["game__deadline"] if status == GameStatus.PLAYING else None
        waiting_for = {"id": players[seat], "name": names[seat], "seat": seat, "deadline": deadline}
        waiting_for["turn"] = table["game__state__round"]
    # Until a recount has seen it, a knockout's game may turn out to need a replay.
    is_open = status in IN_PROGRESS or (
        tournament.format == Format.KNOCKOUT and not table["settled"]
    )
    return {
        "number": table["number"],
        "game": table["game_id"],
        "games": list(dict.fromkeys([*replaced, table["game_id"]])),
        "status": (RoundStatus.PLAYING if is_open else RoundStatus.FINISHED).value,
        "void": status == GameStatus.VOID,
        "players": players,
        "names": names,
        "waiting_for": waiting_for,
        "rematch": table["rematch"],
        "through": None if table["through_seat"] is None else players[table["through_seat"]],
    }
