from collections.abc import Iterable
from datetime import datetime

from django.db import models

from mathpro.core import sql

# Written by hand, since an idle server does little else.
_MARK = """
    INSERT INTO core_pulse (name, at) VALUES (%s, %s)
    ON CONFLICT (name) DO UPDATE SET at = excluded.at RETURNING name
"""


def as_choices(values: Iterable[str]) -> list[tuple[str, str]]:
    """A field's choices from values that pure code lists, labelled as `TextChoices` would."""
    return [(value, value.replace("_", " ").title()) for value in values]


class Heartbeat(models.Model):
    """When a part of the service was last known to be working.

    A few other moments that every process must agree on are kept here too, each under a name.
    """

    SWEEP = "sweep"
    WEB = "web"
    """Each web process has a row whose name begins with this."""

    name = models.CharField(primary_key=True, max_length=20)
    at = models.DateTimeField()

    class Meta:
        db_table = "core_pulse"

    @classmethod
    def mark(cls, name: str, at: datetime) -> None:
        sql.run(_MARK, [name, at])

    @classmethod
    def last(cls, name: str) -> datetime | None:
        found = sql.run("SELECT at FROM core_pulse WHERE name = %s", [name])
        return sql.as_time(found[0][0]) if found else None
