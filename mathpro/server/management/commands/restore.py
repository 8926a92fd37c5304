from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from mathpro.server.backups import restore


class Command(BaseCommand):
    help = "Replace the embedded database and its key with a backup's, keeping a copy of the old."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        previous = restore(file)
        self.stdout.write(f"Restored {file}.")
        if previous:
            self.stdout.write(f"What it replaced is kept in {previous}.")
