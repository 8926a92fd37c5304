"""Knowing which pupils share a name, so that screens can tell them apart."""

from collections import Counter
from uuid import UUID

from mathpro.core import sql
from mathpro.schools.models import Player, full_name


def mark_namesakes(school_id: UUID) -> set[UUID]:
    """Hold the school's lock. Gives all who have one. Leavers count: past games still name them."""
    players = Player.objects.filter(school_id=school_id)
    rows = players.filter(erased_at=None).values_list("id", "first_name", "last_name")
    names = {id: full_name(first, last).casefold() for id, first, last in rows}
    holders = Counter(names.values())
    wanted = {id for id, name in names.items() if holders[name] > 1}
    marked = set(players.filter(has_namesake=True).values_list("id", flat=True))
    for ids, value in (wanted - marked, True), (marked - wanted, False):
        if ids:
            players.filter(id__in=sql.ids(ids)).update(has_namesake=value)
    return wanted
