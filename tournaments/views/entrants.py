"""tournaments/{id}/entrants/."""

from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from mathpro.core.serializers import refuse_body
from tournaments.access import visible_entrants
from tournaments.serializers import tournaments
from tournaments.services import entrants
from tournaments.showing.tournaments import PRESENT_STATUS, show_entrant
from tournaments.views.filters import BY_CLASS, BY_STATUS, EntrantFilter
from tournaments.views.tournaments import TournamentResource


class EntrantViewSet(TournamentResource):
    serializer_class = tournaments.EntrantSerializer

    @extend_schema(parameters=[*BY_CLASS, BY_STATUS])
    def list(self, request: Request, id: UUID) -> Response:
        """The entrants, top seed first. A pupil sees only their own row."""
        rows = visible_entrants(self.caller, self.get_object()).order_by("seed", "id")
        rows = EntrantFilter.narrow(rows.alias(present_status=PRESENT_STATUS), request)
        return self.page(rows, lambda page: [show_entrant(row) for row in page])

    @extend_schema(
        request=tournaments.EntriesSerializer, responses={200: tournaments.EnteredSerializer}
    )
    def create(self, request: Request, id: UUID) -> Response:
        """Enter players, or whole classrooms. Entering someone again changes nothing."""
        self.get_object()
        self.caller.require_staff()
        entries = tournaments.EntriesSerializer.read(request.data)
        return Response(entrants.enter_players(self.caller, id, **entries))

    def retrieve(self, request: Request, id: UUID, player_id: UUID) -> Response:
        """One entrant."""
        rows = visible_entrants(self.caller, self.get_object())
        return Response(show_entrant(get_object_or_404(rows, player_id=player_id)))

    @extend_schema(request=tournaments.EntrantChangeSerializer)
    def partial_update(self, request: Request, id: UUID, player_id: UUID) -> Response:
        """Say who is here for the next round. A pupil may go from `absent` to `active`."""
        self.get_object()
        change = tournaments.EntrantChangeSerializer.read(request.data, partial=True)
        if not change:
            return self.retrieve(request, id, player_id)
        return Response(show_entrant(entrants.set_status(self.caller, id, player_id, **change)))

    def destroy(self, request: Request, id: UUID, player_id: UUID) -> Response:
        """Take an entrant out of a draft."""
        self.get_object()
        refuse_body(request.data)
        entrants.remove_entrant(self.caller, id, player_id)
        return Response(status=204)
