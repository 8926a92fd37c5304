"""A multipart form whose file stays in memory. Django's own handlers put a large one on disk."""

from collections.abc import Mapping
from typing import IO, Any

from django.core.exceptions import TooManyFieldsSent, TooManyFilesSent
from django.core.files.uploadhandler import MemoryFileUploadHandler
from django.http.multipartparser import MultiPartParser, MultiPartParserError
from rest_framework.parsers import BaseParser, DataAndFiles

from mathpro.core.errors import Refusal
from mathpro.rosters.readers.entries import MAX_BYTES, too_many_bytes


class _InMemory(MemoryFileUploadHandler):
    received = 0

    def handle_raw_input(self, *args: Any, **kwargs: Any) -> None:
        self.activated = True

    def receive_data_chunk(self, raw_data: bytes, start: int) -> bytes | None:
        self.received += len(raw_data)
        if self.received > MAX_BYTES:
            raise too_many_bytes()
        return super().receive_data_chunk(raw_data, start)


class UploadParser(BaseParser):
    media_type = "multipart/form-data"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        meta = (parser_context or {})["request"].META
        try:
            return DataAndFiles(*MultiPartParser(meta, stream, [_InMemory()], "utf-8").parse())
        except (MultiPartParserError, TooManyFieldsSent, TooManyFilesSent, LookupError, ValueError):
            # The error's own words could quote the upload.
            raise Refusal("The body is not a valid multipart form.", code="bad_form") from None
