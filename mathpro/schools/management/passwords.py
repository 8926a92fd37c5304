"""How a command gets a password: never as an argument, which other users can list."""

import os
import sys
from getpass import getpass

from django.core.management import CommandError


def read_password() -> str:
    if given := os.environ.get("MATHPRO_PASSWORD"):
        return given
    if not sys.stdin.isatty():
        raise CommandError("There is no terminal to ask for a password. Set MATHPRO_PASSWORD.")
    password = getpass("Password: ")
    if password != getpass("Password again: "):
        raise CommandError("The two passwords differ.")
    return password
