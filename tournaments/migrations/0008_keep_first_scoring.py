from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def mark_what_was_stored(apps: Any, schema_editor: Any) -> None:
    """Ended tournaments keep the scoring that they had, and replayed games gain their link."""

    def rows(app: str, model: str) -> Any:
        return apps.get_model(app, model).objects.using(schema_editor.connection.alias)

    rows("tournaments", "Tournament").exclude(ended_at=None).update(has_first_scoring=True)
    replays = rows("tournaments", "Replay")
    rows("games", "Game").filter(id__in=replays.values("original_id")).update(
        replay_id=Subquery(replays.filter(original_id=OuterRef("id")).values("game_id"))
    )


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0007_competitions"), ("games", "0006_replay_link")]
    operations = [migrations.RunPython(mark_what_was_stored, migrations.RunPython.noop)]
