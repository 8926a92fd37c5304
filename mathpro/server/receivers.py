"""What the server does for the signals of the apps below it."""

from collections.abc import Callable
from typing import Any

from django.db import connection
from django.dispatch import receiver

from mathpro.core.upgrades import about_to_upgrade
from mathpro.server.backups import safety_copies


@receiver(about_to_upgrade)
def back_up_first(say: Callable[[str], None], **kwargs: Any) -> None:
    if connection.vendor == "sqlite":
        copy = safety_copies.make("upgrade")
        safety_copies.keep_last_few("upgrade", newest=copy)
        say(f"Upgrading the database. A backup is in {copy}")
