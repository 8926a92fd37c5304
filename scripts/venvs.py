"""Making the checkout's .venv and keeping it up to date, with only the standard library."""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

WINDOWS = sys.platform == "win32"
ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"


def program(name: str, folder: Path | None = None) -> Path:
    """Where a venv keeps one of its programs."""
    folder = folder or VENV
    return folder / "Scripts" / f"{name}.exe" if WINDOWS else folder / "bin" / name


def make(folder: Path) -> None:
    """Make an empty venv, in place of whatever is there."""
    if not find_spec("ensurepip"):
        sys.exit(
            f"{sys.executable} has no venv module. "
            "On Debian or Ubuntu: sudo apt install python3-venv"
        )
    try:
        if folder.is_symlink() or folder.is_file():
            folder.unlink()
        elif folder.exists():
            shutil.rmtree(folder)
        venv.create(folder, symlinks=not WINDOWS, with_pip=True)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not make a Python environment in {folder}. {error}")


def ensure() -> None:
    """Make .venv, unless there is one that works."""
    # A venv has its own path written into it, so it cannot follow a checkout that moves.
    stamp = VENV / ".checkout"
    if not (_holds(stamp, str(ROOT)) and _python_starts()):
        make(VENV)
        _write(stamp, str(ROOT))


def prepare(requirements: str) -> None:
    """Bring .venv up to date with that file and the project."""
    ensure()
    if _holds(VENV / f".installed-{requirements}", _fingerprint(requirements)):
        return
    print(f"Installing {requirements} into {VENV}. This can take a minute or two.", file=sys.stderr)
    # Stamps are written only after success, so that a failed or interrupted install is retried.
    for stamp in VENV.glob(".installed-*"):
        stamp.unlink()
    for wanted in ["--requirement", str(ROOT / requirements)], ["--no-deps", "-e", str(ROOT)]:
        if pip(VENV, "install", *wanted) != 0:
            sys.exit("The install failed; pip's reason is above. Run this again to retry.")
    # The development requirements include the others.
    for installed in requirements, "requirements.txt":
        _write(VENV / f".installed-{installed}", _fingerprint(installed))


def pip(folder: Path, *arguments: str) -> int:
    """Run that venv's pip, and give its exit code. Standard output is left to `mathpro`."""
    python = str(program("python", folder))
    command = [python, "-I", "-m", "pip", "--disable-pip-version-check", "--quiet", *arguments]
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr)


def _python_starts() -> bool:
    try:
        command = [str(program("python")), "-I", "-c", "pass"]
        return subprocess.call(command, stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def _fingerprint(requirements: str) -> str:
    content = (ROOT / "pyproject.toml").read_bytes() + (ROOT / requirements).read_bytes()
    return hashlib.sha256(content).hexdigest()


# Stamps are bytes, because a checkout's path may hold letters that the default encoding lacks.
def _holds(stamp: Path, text: str) -> bool:
    return stamp.is_file() and stamp.read_bytes() == os.fsencode(f"{text}\n")


def _write(stamp: Path, text: str) -> None:
    stamp.write_bytes(os.fsencode(f"{text}\n"))
