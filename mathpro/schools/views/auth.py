"""Signing in and out. The sign-in route itself is in `games`, since `me` lists games."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mathpro.core.errors import Invalid
from mathpro.core.serializers import NameField, Strict, refuse_body
from mathpro.schools.services import auth, tokens
from mathpro.schools.views.tokens import caller_of


class PasswordField(serializers.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=1000, trim_whitespace=False, **kwargs)


class LoginSerializer(Strict[Any]):
    """Either a pupil's `code`, or a `username` and `password`."""

    code = serializers.CharField(required=False, max_length=100)
    username = NameField(required=False)
    password = PasswordField(required=False)


class PasswordChangeSerializer(Strict[Any]):
    old_password = PasswordField()
    new_password = PasswordField()


def sign_in(request: Request) -> auth.SignIn:
    """Sign in whoever's code or password the request holds."""
    given = LoginSerializer.read(request.data)
    if given.keys() == {"code"}:
        return auth.sign_in_pupil(request, **given)
    if given.keys() == {"username", "password"}:
        return auth.sign_in_staff(request, **given)
    raise Invalid({"body": ["Send either a code, or a username and a password."]})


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
