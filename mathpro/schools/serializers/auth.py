"""Signing in, and changing a password."""

from typing import Any

from rest_framework import serializers

from mathpro.core.serializers import NameField, Strict
from mathpro.schools.serializers.me import MeSerializer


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


class SignedInSerializer(serializers.Serializer[Any]):
    token = serializers.CharField()
    expires_at = serializers.DateTimeField()
    me = MeSerializer(source="caller")
