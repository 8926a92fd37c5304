"""Zip files, read within the limits whatever their headers claim."""

import io
import posixpath
import struct
import sys
import zlib
from collections.abc import Iterator
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from mathpro.core.errors import TooLarge
from mathpro.rosters.readers.entries import MAX_UNPACKED_BYTES, BadRoster

MAX_MEMBERS = 5000
CHUNK = 32 * 1024
_DAMAGE = (BadZipFile, EOFError, OverflowError, RuntimeError, ValueError, struct.error, zlib.error)


class Archive:
    """Unpacks everything once and discards it, so that later reads meet no damage and no bomb."""

    def __init__(self, data: bytes) -> None:
        # ZipFile builds an object for each entry of the directory before it can be asked.
        if data.count(b"PK\x01\x02") > MAX_MEMBERS:
            raise TooLarge(f"A zip can hold at most {MAX_MEMBERS:,} files.")
        self._left = MAX_UNPACKED_BYTES
        try:
            self._zip = ZipFile(io.BytesIO(data))
            self._measure()
        except _DAMAGE:
            raise BadRoster("The zip or workbook is damaged. Export it again.") from None
        self._members = {
            member.filename.replace("\\", "/").lower(): member
            for member in self._zip.infolist()
            if not member.filename.startswith("__MACOSX/")
        }
        self._left = MAX_UNPACKED_BYTES

    def _measure(self) -> None:
        members = self._zip.infolist()
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            raise _too_large()
        for member in members:
            if member.flag_bits & 1:
                raise BadRoster("The zip has a password. Send it without one.")
            # zipfile sets no bound on what one read of the other methods unpacks.
            if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadRoster("The zip is packed in an unusual way. Unpack it and zip it again.")
            # Otherwise zipfile stops at the size that is claimed.
            member.file_size = sys.maxsize
            with self._zip.open(member) as stream:
                member.file_size = sum(map(len, self._counted(stream)))

    def _counted(self, stream: IO[bytes]) -> Iterator[bytes]:
        while chunk := stream.read(CHUNK):
            self._left -= len(chunk)
            if self._left < 0:
                raise _too_large()
            yield chunk

    @property
    def names(self) -> list[str]:
        """Paths, in lower case."""
        return list(self._members)

    def find(self, filename: str) -> str | None:
        """The path of the one file of that name, in whichever folder."""
        found = [name for name in self._members if posixpath.basename(name) == filename]
        if len(found) > 1:
            raise BadRoster(f"The zip holds more than one {filename}. Send one school's export.")
        return found[0] if found else None

    def size(self, name: str) -> int:
        return self._members[name].file_size

    def open(self, name: str) -> IO[bytes]:
        if name not in self._members:
            raise BadRoster("A part of the workbook is missing. Export it again.")
        return self._zip.open(self._members[name])

    def read(self, name: str, most: int) -> bytes:
        with self.open(name) as stream:
            return stream.read(most)

    def chunks(self, name: str) -> Iterator[bytes]:
        """Counts against the limit each time, as many sheets can name one part."""
        with self.open(name) as stream:
            yield from self._counted(stream)


def _too_large() -> TooLarge:
    return TooLarge("A roster can be at most 100 MB when unpacked.")
