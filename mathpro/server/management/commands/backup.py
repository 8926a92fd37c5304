from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from mathpro.server.backups import back_up


class Command(BaseCommand):
    help = "Save the embedded database and its key to one file. Safe while serving."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        back_up(file)
        self.stdout.write(f"Saved {file}. It holds pupils' names and login codes: keep it private.")
