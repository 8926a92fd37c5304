"""Pages of rolls by cursor, so that a deep page costs the same as the first."""

import re
from datetime import timedelta
from typing import Any

from django.http import HttpRequest
from rest_framework.utils.urls import replace_query_param

from games.history.services.rolls import read_rolls
from games.history.services.search import Place, Search
from mathpro.core.errors import Invalid
from mathpro.core.paging import Pages
from mathpro.schools.serializers.periods import EARLIEST

_CURSOR = re.compile(r"(older|newer)-([0-9]{1,17})-([0-9]{1,18})")
_TICK = timedelta(microseconds=1)


def turn_page(search: Search, request: HttpRequest, size: int) -> dict[str, Any]:
    """`{next, previous, results}` for the request's cursor."""
    start, newer = _read_cursor(request)
    found = search.page(size + 1, start, newer=newer)
    places = found[:size]

    def link(place: Place, *, newer: bool) -> str:
        cursor = f"{'newer' if newer else 'older'}-{(place.at - EARLIEST) // _TICK}-{place.id}"
        return replace_query_param(request.build_absolute_uri(), "cursor", cursor)

    onward = link(places[-1], newer=newer) if len(found) > size else None
    back = link(places[0], newer=not newer) if start and places else None
    return {
        "next": back if newer else onward,
        "previous": onward if newer else back,
        "results": read_rolls(places[::-1] if newer else places),
    }


class Cursors(Pages):
    """Gives the schema the parameters of `turn_page`, which does the paging itself."""

    can_count = False

    def get_schema_operation_parameters(self, view: Any) -> list[dict[str, Any]]:
        cursor = {
            "name": "cursor",
            "in": "query",
            "description": "From `next` or `previous`.",
            "schema": {"type": "string", "pattern": f"^{_CURSOR.pattern}$"},
        }
        numbered = super().get_schema_operation_parameters(view)
        return [cursor, *(each for each in numbered if each["name"] != "page")]


def _read_cursor(request: HttpRequest) -> tuple[Place | None, bool]:
    text = request.GET.get("cursor")
    if not text:
        return None, False
    match = _CURSOR.fullmatch(text)
    if not match:
        raise Invalid("cursor", "invalid", "Follow `next` or `previous` from another page.")
    return Place(EARLIEST + int(match[2]) * _TICK, int(match[3])), match[1] == "newer"
