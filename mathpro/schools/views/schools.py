"""school/: the caller's own."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mathpro.schools.models import School
from mathpro.schools.serializers.schools import SchoolSerializer
from mathpro.schools.services import cards
from mathpro.schools.services.schools import rename_school
from mathpro.schools.views.tokens import caller_of


class SchoolView(APIView):
    @extend_schema(responses=SchoolSerializer)
    def get(self, request: Request) -> Response:
        school = School.objects.get(id=caller_of(request).school_id)
        origin = cards.origin_for_pupils(request)
        return Response(SchoolSerializer(school, context={"origin": origin}).data)

    @extend_schema(request=SchoolSerializer, responses=SchoolSerializer)
    def patch(self, request: Request) -> Response:
        """Rename the school."""
        caller = caller_of(request)
        caller.require_organiser()
        if changes := SchoolSerializer.read(request.data, partial=True):
            rename_school(caller, **changes)
        return self.get(request)
