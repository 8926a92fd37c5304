"""players/{id}/sign-ins/."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.history import access
from games.history.serializers.sign_ins import SignInShape
from mathpro.core.shapes import serializer_for
from mathpro.core.views import ListView
from mathpro.schools.views.tokens import caller_of


class SignInsView(ListView):
    @extend_schema(
        operation_id="players_sign_ins", responses=serializer_for(SignInShape)(many=True)
    )
    def get(self, request: Request, id: UUID) -> Response:
        """For staff: a pupil's sign-ins, newest first, with the moves that each one made.

        Each is kept for 365 days after it ends.
        """
        rows = access.sign_ins_of(caller_of(request), id).order_by("-number")
        return self.get_paginated_response(SignInShape.each_of(self.paginate_queryset(rows) or []))
