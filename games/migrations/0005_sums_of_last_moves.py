from contextlib import suppress
from typing import Any

from django.db import migrations

from games.rules import InvalidRules, Play, parse_rules
from games.rules.sums import Before

GAMES_AT_ONCE = 500


def add_sums(apps: Any, schema_editor: Any) -> None:
    """Each game holds a copy of its last move as the API shows it, which now includes the sums."""
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    ids = list(games.filter(version__gt=0).values_list("id", flat=True))
    for first in range(0, len(ids), GAMES_AT_ONCE):
        for game in games.filter(id__in=ids[first : first + GAMES_AT_ONCE]):
            # A damaged game must not stop the upgrade. `verify` goes on reporting it.
            with suppress(InvalidRules, AttributeError, LookupError, TypeError, ValueError):
                shown = game.last_move | {"sums": _sums(game, game.last_move)}
                games.filter(id=game.id).update(last_move=shown)


def _sums(game: Any, move: dict[str, Any]) -> list[dict[str, Any]]:
    earlier = game.moves.filter(seat=move["seat"], number__lt=move["number"]).order_by("-number")
    points, score, faces = earlier.values_list("points", "score", "roll__faces").first() or (
        0,
        0,
        (),
    )
    thrown = {die["id"]: die["face"] for die in move["roll"]["dice"]} if move["roll"] else None
    sums = parse_rules(game.rules).sums(
        Before(points, score, dict(faces or ())), Play(move["action"], thrown, move["dice"])
    )
    return [each._asdict() for each in sums]


class Migration(migrations.Migration):
    dependencies = [("games", "0004_sums")]
    operations = [migrations.RunPython(add_sums, migrations.RunPython.noop)]
