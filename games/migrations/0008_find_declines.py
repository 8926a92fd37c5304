from collections import defaultdict
from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef


def find_declines(apps: Any, schema_editor: Any) -> None:
    """The seats that left a practice game with no move of their own before that."""
    Game, Move, Seat = (apps.get_model("games", name) for name in ("Game", "Move", "Seat"))
    database = schema_editor.connection.alias
    own = Move.objects.filter(game=OuterRef("game"), seat=OuterRef("number"))
    played = own.exclude(by="clock").exclude(action="resign")
    seats = Seat.objects.using(database).filter(
        Exists(own.filter(action="resign")), ~Exists(played), game__tournament_id=None
    )
    declined = defaultdict(list)
    for game_id, number in seats.order_by("number").values_list("game_id", "number"):
        declined[game_id].append(number)
    for game_id, numbers in declined.items():
        Game.objects.using(database).filter(id=game_id).update(declined=numbers)


class Migration(migrations.Migration):
    dependencies = [("games", "0007_hints_and_declines")]

    operations = [migrations.RunPython(find_declines, migrations.RunPython.noop)]
