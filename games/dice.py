"""Commit-and-reveal dice: every face follows from a secret that is promised before any roll."""

import hashlib
import hmac
import secrets
from collections.abc import Iterable

from games.rules.pieces import SIDES, Die

__all__ = ["DICE_VERSION", "commit", "new_secret", "throw"]

DICE_VERSION = 1
SECRET_BYTES = 32


def new_secret() -> bytes:
    """A game's secret, from the operating system."""
    return secrets.token_bytes(SECRET_BYTES)


def commit(secret: bytes) -> str:
    """The commitment to publish before the first roll: the secret's SHA-256, in hex."""
    return hashlib.sha256(secret).hexdigest()


def throw(secret: bytes, number: int, salt: str, dice: Iterable[Die]) -> dict[int, int]:
    """The face of each die, by id, for a game's roll `number`, counted from 1."""
    # Not `hmac.digest`, which lets go of the GIL, so that a busy server waits to get it back.
    digest = hmac.new(secret, f"{number}:{salt}".encode(), "sha256").digest()
    # 256 is a multiple of 8, so taking the remainder favours no face.
    return {die.id: die.faces[digest[die.id] % SIDES] for die in dice}
