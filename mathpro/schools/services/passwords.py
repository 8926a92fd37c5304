"""Making and setting staff passwords."""

import secrets

from django.contrib.auth import password_validation
from django.core.exceptions import ValidationError

from mathpro.core.errors import FieldError, Invalid
from mathpro.schools.models import Staff
from mathpro.schools.services.codes import ALPHABET


def generate_password() -> str:
    """A random password of 72 bits that is easy to copy from a terminal by eye."""
    return "-".join("".join(secrets.choice(ALPHABET) for _ in range(4)) for _ in range(4)).lower()


def set_password(staff: Staff, password: str, *, field: str = "password") -> None:
    """Check and hash a password, without saving. Hashing is slow: call it outside `atomic`."""
    try:
        password_validation.validate_password(password, staff)
    except ValidationError as error:
        faults = [
            FieldError(field, str(each.code), each.messages[0], dict(each.params or {}))
            for each in error.error_list
        ]
        raise Invalid.among(faults) from None
    staff.set_password(password)
