from typing import Any

from django.db import migrations
from django.db.models import F


def mark_erased_as_left(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("schools", "Player").objects.using(schema_editor.connection.alias)
    players.exclude(erased_at=None).update(left_at=F("erased_at"))


class Migration(migrations.Migration):
    dependencies = [("schools", "0003_school_years")]
    operations = [migrations.RunPython(mark_erased_as_left, migrations.RunPython.noop)]
