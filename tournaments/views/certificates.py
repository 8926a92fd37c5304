"""certificates/, of a tournament or a competition."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from mathpro.core import printing
from mathpro.core.views import refuses
from mathpro.schools.views.base import Resource
from tournaments.serializers.standings import CertificateQuery
from tournaments.services import certificates
from tournaments.views.competitions import CompetitionResource
from tournaments.views.tournaments import TournamentResource


class _Certificates(Resource[Any]):
    renderer_classes = [printing.Renderer]

    @extend_schema(parameters=[CertificateQuery], responses=printing.A_PAGE)
    @refuses("not_finished")
    def certificates(self, request: Request, id: UUID) -> HttpResponse:
        """For staff: a page to print for each pupil who finished a game, or for each class.

        The first three places are named, or all of the `top`. The disqualified get none.
        """
        contest = self.get_object()
        self.caller.require_staff()
        query = CertificateQuery.read(request)
        choose = certificates.for_classes if query["classes"] else certificates.for_pupils
        chosen = choose(
            certificates.earners(contest), top=query.get("top"), classroom=query.get("classroom")
        )
        with timezone.override(contest.school.time_zone):
            return printing.page(
                request,
                "tournaments/certificates.html",
                contest=contest,
                certificates=chosen,
                day=certificates.last_day(contest),
            )


class CertificateViewSet(TournamentResource, _Certificates):
    pass


class CompetitionCertificateViewSet(CompetitionResource, _Certificates):
    pass
