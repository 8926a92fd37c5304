"""The caller's school."""

from typing import Any

from rest_framework import serializers

from mathpro.core.serializers import IdField, NameField, Strict
from mathpro.schools.models import School


class SchoolSerializer(Strict[School]):
    id = IdField(read_only=True)
    name = NameField()
    origin = serializers.SerializerMethodField(help_text="Where pupils reach the server.")

    def get_origin(self, school: School) -> str:
        return str(self.context["origin"])


class NewSchoolSerializer(Strict[Any]):
    """For /admin/ and `createschool`. The username is its first organiser's."""

    name = NameField()
    username = NameField()
