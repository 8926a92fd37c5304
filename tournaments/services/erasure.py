"""This app's part of erasing a pupil. Their results stay, so that everyone else's still hold."""

from django.db.models import F

from mathpro.core.serializers import MAX_NAME
from mathpro.schools.hooks import Erasure
from mathpro.schools.services import mentions
from mathpro.schools.services.erasure import remove_from_reasons_about
from tournaments.models import Competition, Division, Tournament


def remove_mentions(erasure: Erasure) -> None:
    """A tournament, competition or division may have been named after the pupil."""
    tournaments = Tournament.objects.filter(school_id=erasure.player.school_id)
    mentions.remove(
        erasure.full_names, tournaments, "name", limit=MAX_NAME, revision=F("revision") + 1
    )
    competitions = Competition.objects.filter(school_id=erasure.player.school_id)
    for rows in competitions, Division.objects.filter(competition__in=competitions):
        mentions.remove(erasure.full_names, rows, "name", limit=MAX_NAME)
    remove_from_reasons_about(erasure.player.entries.values("tournament"), erasure)
