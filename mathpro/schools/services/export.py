"""Exporting a pupil, with no other child's name and nothing that signs anyone in."""

from functools import cache, partial
from typing import Any

from mathpro.core import timekeeper
from mathpro.schools.access import Caller
from mathpro.schools.hooks import Export
from mathpro.schools.models import Player
from mathpro.schools.serializers.export import ExportSerializer
from mathpro.schools.services import audit, mentions


def export_player(caller: Caller, player: Player) -> dict[str, Any]:
    pupils = Player.objects.filter(school_id=player.school_id, bot=None, erased_at=None)
    any_names, full_names = set(), set()
    for first, last, student_id in pupils.values_list("first_name", "last_name", "student_id"):
        any_names |= mentions.any_names(first, last, student_id)
        full_names |= mentions.full_names(first, last)
    own = mentions.any_names(player.first_name, player.last_name, player.student_id)
    export = Export(
        player,
        exported_at=timekeeper.now(),
        censor_note=cache(partial(mentions.without, any_names - own)),
        censor_title=cache(partial(mentions.without, full_names - own)),
    )
    # Read before the export is logged, so that it does not list itself.
    held = ExportSerializer(export).data
    audit.record(caller, "player.export", player.id)
    return held
