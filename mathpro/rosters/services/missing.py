"""The enrolled pupils whom a file does not list, and who may therefore have left."""

from collections import Counter
from collections.abc import Mapping, Sequence
from uuid import UUID

from mathpro.rosters.readers.entries import Roster
from mathpro.schools.models import Player


def find_missing(
    roster: Roster, listed: Sequence[Player], enrolled: Mapping[Player, UUID | None]
) -> list[Player]:
    """`listed` are in their new classes, and `enrolled` gives each pupil's class before."""
    ids = {player.id for player in listed}
    unlisted = [pupil for pupil in enrolled if pupil.id not in ids]
    if roster.is_delta:
        withdrawn = roster.withdrawn_ids - {""}
        return [pupil for pupil in unlisted if pupil.student_id in withdrawn]
    covered = {player.classroom_id for player in listed}
    if len(covered) > 1 or None in covered:
        return unlisted
    # A list for one class speaks for that class, and for any that has mostly moved into it.
    sizes = Counter(enrolled.values())
    moved = Counter(before for pupil, before in enrolled.items() if pupil.id in ids)
    covered |= {id for id, count in moved.items() if id and 2 * count > sizes[id]}
    return [pupil for pupil in unlisted if pupil.classroom_id in covered]
