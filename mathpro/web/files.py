"""The client's files, read and compressed once.

A whole school loads them in the same minute, so they are served from memory, under an address that
changes with their content and can therefore be cached for good.
"""

import gzip
import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent / "static" / "web"
STYLESHEET = "styles/all.css"
CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


@dataclass(frozen=True, slots=True)
class File:
    content_type: str
    plain: bytes
    gzipped: bytes


@dataclass(frozen=True, slots=True)
class Client:
    version: str
    files: dict[str, File]


@cache
def load_client() -> Client:
    contents = {
        path.relative_to(FOLDER).as_posix(): path.read_bytes()
        for path in sorted(FOLDER.rglob("*"))
        if path.suffix in CONTENT_TYPES
    }
    sheets = [name for name in contents if name.endswith(".css")]
    contents[STYLESHEET] = b"\n".join(contents.pop(name) for name in sheets)
    digest = hashlib.blake2b(repr(contents).encode(), digest_size=6)
    files = {
        name: File(CONTENT_TYPES[Path(name).suffix], content, gzip.compress(content, mtime=0))
        for name, content in contents.items()
    }
    return Client(digest.hexdigest(), files)
