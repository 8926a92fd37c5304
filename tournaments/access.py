"""Which tournaments a caller may see, and which they may run."""

from django.db.models import QuerySet

from mathpro.core.errors import Forbidden
from mathpro.schools.access import Caller
from tournaments.models import Entrant, Tournament


def visible_tournaments(caller: Caller) -> QuerySet[Tournament]:
    in_school = Tournament.objects.filter(school_id=caller.school_id)
    return in_school.filter(entrants__player_id=caller.id) if caller.is_player else in_school


def visible_entrants(caller: Caller, tournament: Tournament) -> QuerySet[Entrant]:
    entrants = tournament.with_classes(tournament.entrants.select_related("player"))
    return entrants.filter(player_id=caller.id) if caller.is_player else entrants


def may_run(caller: Caller, tournament: Tournament) -> bool:
    return caller.is_organiser or caller.id == tournament.owner_id


def require_control(caller: Caller, tournament: Tournament) -> None:
    if not may_run(caller, tournament):
        raise Forbidden("Only the organiser, or the teacher who made this tournament, can do this.")
