"""Classrooms."""

from rest_framework import serializers

from mathpro.core.serializers import IdField, NameField, Strict
from mathpro.schools.models import Classroom


class ClassroomSerializer(Strict[Classroom]):
    id = IdField(read_only=True)
    name = NameField()
    year = NameField(required=False, allow_blank=True)
    pupils = serializers.IntegerField(read_only=True, default=0, help_text="How many it has.")
