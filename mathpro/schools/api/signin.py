"""Signing in and out. The sign-in route itself is in `games`, since `me` lists games."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mathpro.core.errors import Invalid
from mathpro.core.serializers import NameField, Strict, refuse_body
from mathpro.schools import signin, tokens
from mathpro.schools.caller import Caller


class PasswordField(serializers.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=1000, trim_whitespace=False, **kwargs)


class LoginSerializer(Strict[Any]):
    """Either a pupil's `code`, or a `username` and `password`."""

    code = serializers.CharField(required=False, max_length=100)
    username = NameField(required=False)
    password = PasswordField(required=False)


def identify(request: Request) -> Caller:
    """Whose code or password a sign-in request holds."""
    given = LoginSerializer.read(request.data)
    if given.keys() == {"code"}:
        return signin.check_code(**given)
    if given.keys() == {"username", "password"}:
        return signin.check_password(**given)
    raise Invalid({"body": ["Send either a code, or a username and a password."]})


class LogoutView(APIView):
    @extend_schema(operation_id="logout", request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        """End the token that this request carries."""
        refuse_body(request.data)
        tokens.end_token(str(request.auth))
        return Response(status=204)
