"""tournaments/{id}/rounds/."""

from typing import Any
from uuid import UUID

from django.db.models import Count, Q
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.models import IN_PROGRESS
from mathpro.core.errors import NotFound
from mathpro.core.etags import UNCHANGED, respond_with_etag
from mathpro.core.shapes import serializer_for
from tournaments.models import MAX_ROUNDS
from tournaments.serializers.rounds import RoundShape, RoundSummaryShape
from tournaments.views.tournaments import TournamentResource


class RoundViewSet(TournamentResource):
    serializer_class = serializer_for(RoundSummaryShape)

    def list(self, request: Request, id: UUID) -> Response:
        """The rounds that have been seated, without their tables."""
        rows = (
            self.get_object()
            .played_rounds.order_by("number")
            .annotate(
                table_count=Count("tables"),
                playing=Count("tables", filter=Q(tables__game__status__in=IN_PROGRESS)),
                rematches=Count("tables", filter=Q(tables__rematch=True)),
            )
        )
        return self.page(rows, lambda page: [_summary(round) for round in page])

    @extend_schema(responses={200: serializer_for(RoundShape), 304: UNCHANGED})
    def retrieve(self, request: Request, id: UUID, number: int) -> Response:
        """A round's tables and whom each is waiting for, once it has been seated."""
        tournament = self.get_object()
        if number > MAX_ROUNDS:
            raise NotFound
        round = get_object_or_404(tournament.played_rounds, number=number)
        return respond_with_etag(request, vars(RoundShape.of(tournament, round)))


def _summary(round: Any) -> RoundSummaryShape:
    return RoundSummaryShape.counting(
        round, tables=round.table_count, playing=round.playing, rematches=round.rematches
    )
