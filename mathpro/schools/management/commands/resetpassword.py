from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from mathpro.core.errors import Refusal
from mathpro.core.serializers import tidy_name
from mathpro.core.upgrades import migrate
from mathpro.schools.management.passwords import read_password
from mathpro.schools.models import Staff
from mathpro.schools.services.staff import reset_password


class Command(BaseCommand):
    help = (
        "Give a member of staff a new password, from MATHPRO_PASSWORD or a prompt. "
        "This signs them out everywhere and clears any delay on wrong passwords."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        migrate(self.stdout.write)
        try:
            member = Staff.objects.get_by_natural_key(tidy_name(username))
            reset_password(member, read_password())
        except Staff.DoesNotExist:
            raise CommandError(f"Nobody has the username {username}.") from None
        except Refusal as refusal:
            raise CommandError(refusal) from None
        self.stdout.write(f"{member} has a new password.")
        if not member.is_active:
            self.stdout.write("The account is closed, so an organiser must open it again.")
