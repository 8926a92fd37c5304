"""The Celery app, which `celery -A mathpro` finds here."""

import os
from typing import Any

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mathpro.settings")

SCHEDULE: dict[str, dict[str, Any]] = {}
"""Beat's schedule, which `core.jobs.job` fills as tasks are declared."""


def make_app(*, set_as_current: bool = False) -> Celery:
    made = Celery("mathpro", set_as_current=set_as_current)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    made.conf.beat_schedule = SCHEDULE
    return made


app = make_app(set_as_current=True)
app.set_default()
