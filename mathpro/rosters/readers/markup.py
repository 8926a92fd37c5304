"""The XML inside a workbook, read as it streams past and within bounds."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Generic, TypeVar
from xml.parsers import expat

from mathpro.core.errors import TooLarge
from mathpro.rosters.readers.archives import CHUNK, Archive
from mathpro.rosters.readers.entries import BadRoster

# 20,000 pupils with sixty columns each.
MAX_TAGS = 5_000_000
# Expat holds every open tag, every distinct name, and the whole of the tag that it is reading.
MAX_DEPTH = 64
MAX_NAMES = 2000
MAX_TAG_BYTES = 1024 * 1024
# No cell that is kept is as long as this, so the rest need not be held.
MAX_TEXT = 500

T = TypeVar("T")


def damaged() -> BadRoster:
    return BadRoster("The workbook is damaged. Open it, and save it again.")


class Reader(Generic[T]):
    """Subclasses handle tags by their local names, and put what they find in `found`."""

    def __init__(self) -> None:
        self.found: list[T] = []
        self.text = ""
        self.wants_text = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        raise NotImplementedError

    def end(self, tag: str) -> None:
        pass

    def take_text(self, text: str) -> None:
        if self.wants_text:
            self.text = (self.text + text)[:MAX_TEXT]


class Parts:
    """A workbook's XML files, which share one allowance of tags."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self._tags = 0

    def _count_tags(self, name: str) -> None:
        """Counting is far quicker than parsing, so too large a part is refused before it."""
        for chunk in self.archive.chunks(name):
            self._tags += chunk.count(b"<") + chunk.count(b"/>")
            if self._tags > MAX_TAGS:
                raise TooLarge("The workbook has too many cells. Send only the list of pupils.")

    def read(self, name: str, reader: Reader[T]) -> Iterator[T]:
        self._count_tags(name)
        depth = 0

        def start(tag: str, attributes: dict[str, str]) -> None:
            nonlocal depth
            depth += 1
            if depth > MAX_DEPTH:
                raise damaged()
            reader.start(tag.rpartition(":")[2] if ":" in tag else tag, attributes)

        def end(tag: str) -> None:
            nonlocal depth
            depth -= 1
            reader.end(tag.rpartition(":")[2] if ":" in tag else tag)

        names: dict[str, str] = {}
        parser = expat.ParserCreate(intern=names)
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler = reader.take_text
        parser.StartDoctypeDeclHandler = _refuse_entities
        fed = 0
        with self.archive.open(name) as stream:
            for chunk in chain(iter(partial(stream.read, CHUNK), b""), [b""]):
                try:
                    parser.Parse(chunk, not chunk)
                except (expat.ExpatError, LookupError, ValueError, ArithmeticError):
                    raise damaged() from None
                fed += len(chunk)
                if len(names) > MAX_NAMES or fed - parser.CurrentByteIndex > MAX_TAG_BYTES:
                    raise damaged()
                found, reader.found = reader.found, []
                yield from found


def _refuse_entities(*declaration: object) -> None:
    raise damaged()
