"""Ending a tournament, which turns its entries into history."""

from django.db.models import OuterRef, Subquery

from mathpro.core import timekeeper
from mathpro.schools.models import Player
from tournaments.models import EntrantStatus, Tournament, TournamentStatus
from tournaments.services.locks import clear_break


def end_tournament(tournament: Tournament, status: TournamentStatus) -> None:
    """Hold its lock, and save it afterwards.

    Only its first ending fixes the classes, so a game replayed next year moves nobody.
    """
    tournament.status = status
    clear_break(tournament)
    if tournament.ended_at is None:
        tournament.ended_at = timekeeper.now()
        pupil = Player.objects.filter(id=OuterRef("player_id"))
        tournament.entrants.update(
            kept_classroom_id=Subquery(pupil.values("classroom_id")),
            kept_classroom_name=Subquery(pupil.values("classroom__name")),
            kept_year=Subquery(pupil.values("classroom__year")),
        )
        gone = tournament.entrants.filter(player__left_at__isnull=False)
        gone.update(status=EntrantStatus.WITHDRAWN)
