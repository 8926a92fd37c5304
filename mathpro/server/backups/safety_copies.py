"""The backups that are made in the data folder before an upgrade or a restore."""

from datetime import datetime
from pathlib import Path

from django.conf import settings

from mathpro.core import timekeeper
from mathpro.server.backups.archives import back_up

KEPT = 3
STAMP = "%Y%m%d-%H%M%S"


def folder() -> Path:
    data: Path = settings.DATA_DIR
    return data / "backups"


def make(occasion: str) -> Path:
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    target = folder() / f"{timekeeper.now():{STAMP}-%f}-before-{occasion}.zip"
    back_up(target, check=False)
    return target


def keep_last_few(occasion: str, *, newest: Path) -> None:
    """Old copies go, since they hold pupils who were since erased.

    The newest is named, because it does not sort last if the clock has been set back.
    """
    others = sorted(set(folder().glob(f"*-before-{occasion}.zip")) - {newest}, reverse=True)
    for old in others[KEPT - 1 :]:
        old.unlink()


def remove_older_than(moment: datetime) -> None:
    for path in folder().glob("????????-??????-*-before-*.zip"):
        if path.name < f"{moment:{STAMP}}":
            path.unlink()
