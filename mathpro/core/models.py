from collections.abc import Iterable
from datetime import datetime

from django.db import models


def as_choices(values: Iterable[str]) -> list[tuple[str, str]]:
    """A field's choices from values that pure code lists, labelled as `TextChoices` would."""
    return [(value, value.replace("_", " ").title()) for value in values]


class Heartbeat(models.Model):
    """When a part of the service was last known to be working.

    A few other moments that every process must agree on are kept here too, each under a name.
    """

    SWEEP = "sweep"
    WEB = "web"

    name = models.CharField(primary_key=True, max_length=20)
    at = models.DateTimeField()

    class Meta:
        db_table = "core_pulse"

    @classmethod
    def mark(cls, name: str, at: datetime) -> None:
        if not cls.objects.filter(name=name).update(at=at):
            Heartbeat.objects.bulk_create([Heartbeat(name=name, at=at)], ignore_conflicts=True)

    @classmethod
    def last(cls, name: str) -> datetime | None:
        return cls.objects.filter(name=name).values_list("at", flat=True).first()
