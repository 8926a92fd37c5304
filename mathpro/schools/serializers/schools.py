"""The caller's school."""

import ipaddress
import re
from typing import Any
from urllib.parse import urlsplit

from rest_framework import serializers

from mathpro.core.serializers import IdField, NameField, Strict

ORIGIN = r"^https?://([A-Za-z0-9._-]{1,253}|\[[0-9A-Fa-f:]{2,39}\])(:[0-9]{1,5})?/?$"
NOT_AN_ORIGIN = "Give an address with no path, such as http://10.0.0.5:8000."


class FoundOriginSerializer(serializers.Serializer[Any]):
    origin = serializers.CharField()
    adapter = serializers.CharField(allow_blank=True, help_text="Such as `Wi-Fi` or `docker0`.")


class SchoolSerializer(Strict[Any]):
    id = IdField(read_only=True)
    name = NameField()
    origin = serializers.CharField(read_only=True, help_text="Where pupils reach the server.")
    chosen_origin = serializers.RegexField(
        ORIGIN,
        required=False,
        allow_null=True,
        error_messages={"invalid": NOT_AN_ORIGIN},
        help_text="The organiser's choice of `origin`. With null, the server works it out.",
    )
    origin_warning = serializers.CharField(
        read_only=True, allow_blank=True, help_text="Why pupils may not reach `origin`, if so."
    )
    found_origins = FoundOriginSerializer(
        many=True,
        read_only=True,
        help_text="The server's network addresses, likeliest first. Empty except for organisers.",
    )

    def validate_chosen_origin(self, origin: str | None) -> str | None:
        """The pattern lets through slips such as 10.0.0.500, which would spoil every card."""
        if origin is None:
            return None
        try:
            parts = urlsplit(origin)
            host, port = parts.hostname or "", parts.port
            if ":" in host or re.fullmatch(r"[0-9.]+", host):
                ipaddress.ip_address(host)
        except ValueError:
            raise serializers.ValidationError(NOT_AN_ORIGIN) from None
        if port == 0:
            raise serializers.ValidationError(NOT_AN_ORIGIN)
        return origin.lower().removesuffix("/")


class NewSchoolSerializer(Strict[Any]):
    """For /admin/ and `createschool`. The username is its first organiser's."""

    name = NameField()
    username = NameField()
