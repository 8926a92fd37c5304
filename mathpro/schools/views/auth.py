"""auth/: signing in and out, and changing a password."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mathpro.core.errors import Invalid
from mathpro.core.serializers import refuse_body
from mathpro.schools.serializers.auth import (
    LoginSerializer,
    PasswordChangeSerializer,
    SignedInSerializer,
)
from mathpro.schools.services import auth, tokens
from mathpro.schools.views.tokens import caller_of


class LoginView(APIView):
    authentication_classes = []
    permission_classes = []

    @extend_schema(operation_id="login", request=LoginSerializer, responses=SignedInSerializer)
    def post(self, request: Request) -> Response:
        """Sign in: staff with a username and password, a pupil with the code on their card."""
        given = LoginSerializer.read(request.data)
        if given.keys() == {"code"}:
            signed_in = auth.sign_in_pupil(request, **given)
        elif given.keys() == {"username", "password"}:
            signed_in = auth.sign_in_staff(request, **given)
        else:
            raise Invalid({"body": ["Send either a code, or a username and a password."]})
        return Response(SignedInSerializer(signed_in).data)


class LogoutView(APIView):
    @extend_schema(operation_id="logout", request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        """End the token that this request carries."""
        refuse_body(request.data)
        tokens.end_token(str(request.auth))
        return Response(status=204)


class PasswordView(APIView):
    @extend_schema(
        operation_id="change_password", request=PasswordChangeSerializer, responses={204: None}
    )
    def post(self, request: Request) -> Response:
        """Change the caller's own password. Every token but this one ends."""
        caller = caller_of(request)
        caller.require_staff()
        given = PasswordChangeSerializer.read(request.data)
        auth.change_password(request, caller, **given, keep_token=str(request.auth))
        return Response(status=204)
