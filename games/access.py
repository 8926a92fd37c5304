"""Which games a caller may see. Whoever may see a game may move in it, for their own seat."""

from uuid import UUID

from django.db.models import Q, QuerySet

from games.models import Game, Seat, store
from games.models.seated_game import SeatedGame
from mathpro.core.errors import NotFound
from mathpro.schools.access import Caller, own_players


def visible_games(caller: Caller) -> QuerySet[Game]:
    if caller.is_player:
        return Game.objects.filter(seats__player_id=caller.id)
    in_school = Game.objects.filter(school_id=caller.school_id)
    if caller.is_organiser:
        return in_school
    pupils_seats = Seat.objects.filter(player__in=own_players(caller))
    return in_school.filter(Q(owner_id=caller.id) | Q(id__in=pupils_seats.values("game_id")))


def get_game(caller: Caller, game_id: UUID) -> SeatedGame:
    """Load one of `visible_games`, or raise `NotFound`. Only a teacher costs a second query."""
    seated = store.load_game(game_id)
    if seated is None or seated.game.school_id != caller.school_id:
        raise NotFound
    if caller.is_player:
        allowed = seated.seat_of(caller.id) is not None
    else:
        allowed = caller.is_organiser or visible_games(caller).filter(id=game_id).exists()
    if not allowed:
        raise NotFound
    return seated
