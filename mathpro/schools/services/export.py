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
    any_names, full_names = mentions.names_of_others(player)
    export = Export(
        player,
        exported_at=timekeeper.now(),
        censor_note=cache(partial(mentions.without, any_names)),
        censor_title=cache(partial(mentions.without, full_names)),
    )
    # Read before the export is logged, so that it does not list itself.
    held = ExportSerializer(export).data
    audit.record(caller, "player.export", player.id)
    return held
