"""me/tournaments/."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from mathpro.core.errors import Forbidden
from mathpro.core.shapes import serializer_for
from mathpro.core.views import ListView
from mathpro.schools.views.tokens import caller_of
from tournaments.serializers.places import MyTournamentShape, MyTournamentsQuery
from tournaments.services.places import describe_entries, entries_of


class MyTournamentsView(ListView):
    @extend_schema(
        operation_id="me_tournaments_list",
        parameters=[MyTournamentsQuery],
        responses=serializer_for(MyTournamentShape)(many=True),
    )
    def get(self, request: Request) -> Response:
        """A pupil's tournaments, newest first, with their places and what is next for them."""
        caller = caller_of(request)
        if not caller.is_player:
            raise Forbidden("Only pupils have places. Staff list `tournaments/`.")
        ids = self.paginate_queryset(entries_of(caller.id, **MyTournamentsQuery.read(request)))
        return self.get_paginated_response(describe_entries(ids or []))
