from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from mathpro.server.backups.restores import Restored, restore


class Command(BaseCommand):
    help = (
        "Replace the embedded database and its key with a backup's, keeping a copy of the old. "
        "Games that have moved on are replayed; new cards, staff accounts and erasures stay."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        restored = restore(file)
        self.stdout.write("\n".join([f"Restored {file}.", *_done(restored), *_risks(restored)]))


def _done(restored: Restored) -> Iterator[str]:
    if restored.previous:
        yield f"What it replaced is kept in {restored.previous}."
    counts = {
        "Games that had moved on, now void and replayed with new dice": restored.games.replayed,
        "Cards that stay reissued": restored.accounts.cards,
        "Staff accounts that stay as they were changed": restored.accounts.staff,
        "Pupils who stay marked as left": restored.accounts.left,
        "Pupils who stay erased": restored.accounts.erased,
    }
    yield from (f"{label}: {count:,}." for label, count in counts.items() if count)


def _risks(restored: Restored) -> Iterator[str]:
    if not restored.was_compared or restored.accounts.unchecked:
        yield (
            "Nothing here could tell all that happened after this backup was made. A card that was "
            "reissued, a password changed, an account closed, or a pupil who left or was erased "
            "since then may be back as it was. Do those again."
        )
    if restored.games.unchecked:
        yield (
            f"Games in progress that could not be checked: {restored.games.unchecked:,}. If one "
            "went on after the backup, its dice can be foreseen. To void and replay every game in "
            "progress with new dice, run: mathpro replaygames"
        )
