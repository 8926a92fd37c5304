"""Which tournaments a caller may see, and which they may run."""

from django.db.models import QuerySet

from mathpro.core.errors import Forbidden
from mathpro.schools.caller import Caller
from tournaments.models import Tournament


def visible_tournaments(caller: Caller) -> QuerySet[Tournament]:
    in_school = Tournament.objects.filter(school_id=caller.school_id)
    return in_school.filter(entrants__player_id=caller.id) if caller.is_player else in_school


def require_control(caller: Caller, tournament: Tournament) -> None:
    if not (caller.is_organiser or caller.id == tournament.owner_id):
        raise Forbidden("Only the organiser, or the teacher who made this tournament, can do this.")
