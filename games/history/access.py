"""Whose part in the history a caller may single out: a pupil their own, and staff their pupils'."""

from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from games.access import own_pupils_in
from mathpro.schools import access
from mathpro.schools.access import Caller
from mathpro.schools.models import Player, SignIn


def sign_ins_of(caller: Caller, player_id: UUID) -> QuerySet[SignIn]:
    """For staff alone. A bot has none."""
    player = get_object_or_404(access.own_players(caller), id=player_id)
    caller.require_staff()
    return player.sign_ins.all()


def get_seated_pupil(caller: Caller, game_id: UUID, player_id: UUID) -> Player:
    return get_object_or_404(own_pupils_in(caller, game_id).select_related("school"), id=player_id)
