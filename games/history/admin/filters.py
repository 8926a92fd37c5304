"""What the pages of games, rolls and fairness share."""

from typing import TypeVar
from uuid import UUID

from django import forms
from django.db.models import Model
from django.http import HttpRequest

from games import hooks
from mathpro.schools.admin.base import SchoolAdminBase
from mathpro.schools.admin.scope import in_scope, is_operator
from mathpro.schools.admin.search import LinkField, classroom_names, day_fields, id_field
from mathpro.schools.models import Player

M = TypeVar("M", bound=Model)


def tournament_names(request: HttpRequest) -> dict[UUID, str]:
    """The tournaments in scope, newest first."""
    rows = in_scope(request, hooks.tournaments.only().named())
    return {
        id: f"{name} ({school})" if is_operator(request) else name
        for id, name, school in rows.values_list("id", "name", "school__name")
    }


class HistoryAdmin(SchoolAdminBase[M]):
    def shared_fields(self, request: HttpRequest) -> dict[str, forms.Field]:
        players = in_scope(request, Player.objects.all())
        return {
            "player": LinkField(lambda id: players.filter(id=id).first() or "an unknown pupil"),
            "classroom": id_field("Class", classroom_names(request)),
            "tournament": id_field("Tournament", tournament_names(request)),
            **day_fields(),
        }
