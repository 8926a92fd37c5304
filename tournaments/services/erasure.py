"""This app's part of erasing a pupil. Their results stay, so that everyone else's still hold."""

from uuid import UUID

from django.db.models import F

from mathpro.core.serializers import MAX_NAME
from mathpro.schools.access import Caller
from mathpro.schools.hooks import Erasure
from mathpro.schools.services import mentions
from mathpro.schools.services.erasure import remove_from_reasons_about
from tournaments.models import OVER, EntrantStatus, Tournament
from tournaments.services.entrants import set_status


def withdraw(caller: Caller, player_id: UUID) -> None:
    """Leave every unfinished tournament. Each stays locked, so that none ends meanwhile."""
    entered = Tournament.objects.filter(entrants__player_id=player_id).exclude(status__in=OVER)
    for tournament in entered.order_by("id").select_for_update(no_key=True, of=["self"]):
        set_status(caller, tournament.id, player_id, status=EntrantStatus.WITHDRAWN)


def remove_mentions(erasure: Erasure) -> None:
    """A tournament may have been named after the pupil."""
    tournaments = Tournament.objects.filter(school_id=erasure.player.school_id)
    mentions.remove(
        erasure.full_names, tournaments, "name", limit=MAX_NAME, revision=F("revision") + 1
    )
    remove_from_reasons_about(erasure.player.entries.values("tournament"), erasure)
