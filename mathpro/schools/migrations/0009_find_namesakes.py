from collections import defaultdict
from typing import Any

from django.db import migrations


def find_namesakes(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("schools", "Player").objects.using(schema_editor.connection.alias)
    holders = defaultdict(list)
    rows = players.filter(erased_at=None).values_list("id", "school", "first_name", "last_name")
    for id, school, first, last in rows:
        holders[school, f"{first} {last}".strip().casefold()].append(id)
    for ids in holders.values():
        if len(ids) > 1:
            players.filter(id__in=ids).update(has_namesake=True)


class Migration(migrations.Migration):
    dependencies = [("schools", "0008_namesakes")]

    operations = [migrations.RunPython(find_namesakes, migrations.RunPython.noop)]
