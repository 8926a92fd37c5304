"""The audit log, and its filters."""

from datetime import time
from typing import Any

from rest_framework import serializers

from mathpro.core.serializers import IdField, Query
from mathpro.schools.serializers.periods import MomentField


class AuditEntrySerializer(serializers.Serializer[Any]):
    id = IdField()
    at = serializers.DateTimeField()
    staff = IdField(source="staff_id", allow_null=True, help_text="Null for the command line.")
    staff_name = serializers.CharField(source="staff.username", allow_null=True)
    api_key = IdField(allow_null=True, help_text="The key that a script did it with.")
    api_key_name = serializers.CharField(allow_null=True)
    action = serializers.CharField(help_text="Such as `player.update` or `game.void`.")
    target = IdField(allow_null=True, help_text="The id of what was changed.")
    reason = serializers.CharField(allow_blank=True)
    details = serializers.DictField()


class AuditQuery(Query):
    """Each field's source is the lookup that it filters by."""

    action = serializers.CharField(required=False, max_length=50)
    staff = IdField(required=False, source="staff_id")
    target = IdField(required=False)
    since = MomentField(time_of_day=time.min, source="at__gte")
    until = MomentField(time_of_day=time.min, source="at__lt")
