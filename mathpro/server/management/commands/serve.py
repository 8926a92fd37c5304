from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from mathpro.core import upgrades
from mathpro.schools.models import School
from mathpro.schools.services.passwords import generate_password
from mathpro.schools.services.schools import create_school
from mathpro.server import addresses, processes
from mathpro.server.backups import daily, lost_key


class Command(BaseCommand):
    help = "Migrate, then serve. Without REDIS_URL this also runs the jobs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
        parser.add_argument("--workers", type=int, default=1, help="web processes; needs REDIS_URL")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if workers > 1 and not settings.REDIS_URL:
            raise CommandError("More than one worker needs REDIS_URL, to share jobs and updates.")
        host, port = processes.claim_port(host, port)
        addresses.note_network_origin(host, port)
        upgrades.migrate(self._say)
        if not School.objects.exists():
            self._found_first_school()
        if advice := lost_key.advice():
            self.stderr.write(advice)
        daily.turn_on()
        if workers == 1:
            processes.serve_here(host, port, lambda: self._announce(host, port))
        else:
            self._announce(host, port)
            processes.serve_workers(host, port, workers)

    def _found_first_school(self) -> None:
        password = generate_password()
        organiser = create_school(name="My school", username="organiser", password=password)
        self._say(
            "Made your school. Write down its organiser's sign-in, which is shown only once:",
            f"  username: {organiser}",
            f"  password: {password}",
        )

    def _announce(self, host: str, port: int) -> bool:
        here, *network = addresses.origins(host, port)
        lines = [f"MathPro is at {here}/ and its API docs at {here}/api/docs/"]
        lines += [f"Pupils' devices on this network can open {origin}/" for origin in network]
        if host in ("127.0.0.1", "::1"):
            lines.append("Only this computer can reach it. For pupils' devices, add --host 0.0.0.0")
        self._say(*lines, "Press Ctrl-C to stop.")
        return True

    def _say(self, *lines: str) -> None:
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
