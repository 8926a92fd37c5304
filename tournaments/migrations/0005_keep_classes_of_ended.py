from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce


def keep_classes(apps: Any, schema_editor: Any) -> None:
    """Fix the tournaments that are over as they stand. No earlier class was ever recorded."""

    def rows(app: str, model: str) -> Any:
        return apps.get_model(app, model).objects.using(schema_editor.connection.alias)

    over = rows("tournaments", "Tournament").filter(status__in=["finished", "cancelled"])
    games = rows("games", "Game").filter(tournament_id=OuterRef("id")).exclude(ended_at=None)
    last_ending = Subquery(games.order_by("-ended_at").values("ended_at")[:1])
    over.update(ended_at=Coalesce(last_ending, "created_at"))

    entrants = rows("tournaments", "Entrant").filter(tournament__in=over)
    pupil = rows("schools", "Player").filter(id=OuterRef("player_id"))
    entrants.update(
        kept_classroom_id=Subquery(pupil.values("classroom_id")),
        kept_classroom_name=Subquery(pupil.values("classroom__name")),
        kept_year=Subquery(pupil.values("classroom__year")),
    )
    entrants.filter(player__erased_at__isnull=False).update(status="withdrawn")


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0004_kept_classes"), ("schools", "0004_erased_have_left")]
    operations = [migrations.RunPython(keep_classes, migrations.RunPython.noop)]
