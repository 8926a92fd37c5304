"""tournaments/{id}/entrants/."""

from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from mathpro.core.serializers import refuse_body
from mathpro.core.shapes import serializer_for
from tournaments.access import visible_entrants
from tournaments.models import PRESENT_STATUS
from tournaments.serializers.entrants import (
    EnteredShape,
    EntrantChangeSerializer,
    EntrantShape,
    EntriesSerializer,
)
from tournaments.services import entrants
from tournaments.views.filters import BY_CLASS, BY_STATUS, EntrantFilter
from tournaments.views.tournaments import TournamentResource


class EntrantViewSet(TournamentResource):
    serializer_class = serializer_for(EntrantShape)

    @extend_schema(parameters=[*BY_CLASS, BY_STATUS])
    def list(self, request: Request, id: UUID) -> Response:
        """The entrants, top seed first. A pupil sees only their own row."""
        rows = visible_entrants(self.caller, self.get_object()).order_by("seed", "id")
        rows = EntrantFilter.narrow(rows.alias(status_now=PRESENT_STATUS), request)
        return self.page(rows, lambda page: [EntrantShape.of(row) for row in page])

    @extend_schema(request=EntriesSerializer, responses={200: serializer_for(EnteredShape)})
    def create(self, request: Request, id: UUID) -> Response:
        """Enter players, or whole classrooms. Entering someone again changes nothing."""
        self.get_object()
        self.caller.require_staff()
        entries = EntriesSerializer.read(request.data)
        return Response(entrants.enter_players(self.caller, id, **entries))

    def retrieve(self, request: Request, id: UUID, player_id: UUID) -> Response:
        """One entrant."""
        rows = visible_entrants(self.caller, self.get_object())
        return Response(EntrantShape.of(get_object_or_404(rows, player_id=player_id)))

    @extend_schema(request=EntrantChangeSerializer)
    def partial_update(self, request: Request, id: UUID, player_id: UUID) -> Response:
        """Say who is here for the next round. A pupil may go from `absent` to `active`."""
        self.get_object()
        change = EntrantChangeSerializer.read(request.data, partial=True)
        if not change:
            return self.retrieve(request, id, player_id)
        return Response(EntrantShape.of(entrants.set_status(self.caller, id, player_id, **change)))

    def destroy(self, request: Request, id: UUID, player_id: UUID) -> Response:
        """Take an entrant out of a draft."""
        self.get_object()
        refuse_body(request.data)
        entrants.remove_entrant(self.caller, id, player_id)
        return Response(status=204)
