from datetime import datetime

from django.db import models


class Pulse(models.Model):
    """When a part of the service was last known to be working."""

    SWEEP = "sweep"
    WEB = "web"
    CLOCKS = "clocks"

    name = models.CharField(primary_key=True, max_length=20)
    at = models.DateTimeField()

    @classmethod
    def mark(cls, name: str, at: datetime) -> None:
        if not cls.objects.filter(name=name).update(at=at):
            Pulse.objects.bulk_create([Pulse(name=name, at=at)], ignore_conflicts=True)

    @classmethod
    def last(cls, name: str) -> datetime | None:
        return cls.objects.filter(name=name).values_list("at", flat=True).first()
