"""The audit log, and its filters."""

from typing import Any

from rest_framework import serializers

from mathpro.core.serializers import IdField


class AuditEntrySerializer(serializers.Serializer[Any]):
    id = IdField()
    at = serializers.DateTimeField()
    staff = IdField(source="staff_id", allow_null=True, help_text="Null for the command line.")
    staff_name = serializers.CharField(source="staff.username", allow_null=True)
    action = serializers.CharField(help_text="Such as `player.update` or `game.void`.")
    target = IdField(allow_null=True, help_text="The id of what was changed.")
    reason = serializers.CharField(allow_blank=True)
    details = serializers.DictField()


class AuditQuery(serializers.Serializer[Any]):
    """Each field's source is the lookup that it filters by."""

    action = serializers.CharField(required=False, max_length=50)
    staff = IdField(required=False, source="staff_id")
    target = IdField(required=False)
    since = serializers.DateTimeField(required=False, source="at__gte")
    until = serializers.DateTimeField(required=False, source="at__lt")
