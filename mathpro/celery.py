"""The Celery app, which `celery -A mathpro` finds here.

It finds each app's `tasks` module by itself. The queues and beat's schedule are in the settings.
"""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mathpro.settings")


def make_app(*, set_as_current: bool = False) -> Celery:
    made = Celery("mathpro", set_as_current=set_as_current, task_cls="mathpro.core.jobs:Job")
    made.config_from_object("django.conf:settings", namespace="CELERY")
    made.autodiscover_tasks()
    return made


app = make_app(set_as_current=True)
app.set_default()
