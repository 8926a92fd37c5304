from typing import Any

from django.core.management import BaseCommand

from mathpro.core import upgrades
from mathpro.server.hooks import replays


class Command(BaseCommand):
    help = (
        "Void every game in progress and start it again with new dice. Run it after a restore "
        "that may have brought back dice which someone has seen. Safe while serving."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        upgrades.migrate(self.stdout.write)
        count = sum(app.replay(game_id) for app in replays for game_id in app.ids())
        self.stdout.write(f"Games now void and replayed with new dice: {count:,}.")
