"""Rolls as the API lists them, and as a spreadsheet."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.http import StreamingHttpResponse

from games.history.services.search import Place, Search
from games.models import Game, Roll
from games.rules import parse_rules
from games.showing import show_dice
from mathpro.core import csv
from mathpro.schools.models import Player

_COLUMNS = {
    "game": "game_id",
    "number": "number",
    "at": "at",
    "player": "player_id",
    "tournament": "tournament_id",
    "move": "move__number",
    "round": "move__round",
    "seat": "move__seat",
    "action": "move__action",
    "by": "move__by",
    "salt": "salt",
    "dice": "faces",
    "outcome": "outcome",
    "points": "move__points",
    "score": "move__score",
}
CSV_HEADER = (
    *("at", "player_name", "classroom_name", "faces", "outcome", "points", "score", "round"),
    *("seat", "action", "by", "move", "number", "dice", "salt", "game_status"),
    *("game", "player", "classroom", "tournament"),
)


def show_rolls(places: Sequence[Place]) -> list[dict[str, Any]]:
    """Any number of rolls, in the order given, in three queries."""
    rows = Roll.objects.filter(id__in=[place.id for place in places])
    found = {
        id: dict(zip(_COLUMNS, values, strict=True))
        for id, *values in rows.values_list("id", *_COLUMNS.values())
    }
    rolls = [found[place.id] for place in places]
    their_games = Game.objects.filter(id__in={roll["game"] for roll in rolls})
    games = {
        id: (parse_rules(rules), status)
        for id, rules, status in their_games.values_list("id", "rules", "status")
    }
    their_players = Player.objects.select_related("classroom").only(
        "first_name", "last_name", "classroom__name"
    )
    players = their_players.in_bulk({roll["player"] for roll in rolls})
    for roll in rolls:
        rules, roll["game_status"] = games[roll["game"]]
        player = players[roll["player"]]
        roll["dice"] = show_dice(rules, roll["dice"])
        roll["player_name"] = player.name
        roll["classroom"] = player.classroom_id
        roll["classroom_name"] = player.classroom.name if player.classroom else ""
    return rolls


def download_rolls(search: Search) -> StreamingHttpResponse:
    return csv.download("rolls.csv", CSV_HEADER, _csv_rows(search))


def _csv_rows(search: Search) -> Iterator[list[object]]:
    for batch in search.batches():
        for roll in show_rolls(batch):
            dice = roll["dice"]
            roll["at"] = roll["at"].isoformat().replace("+00:00", "Z")
            # With spaces alone, a spreadsheet would take "3 5 12" for a date.
            roll["faces"] = f"[{' '.join(str(die['face']) for die in dice)}]"
            roll["dice"] = "; ".join(f"{d['id']} {d['color']} {d['level']}" for d in dice)
            yield [roll[name] for name in CSV_HEADER]
