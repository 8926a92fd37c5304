"""audit-log/."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from mathpro.core.serializers import IdField, Shape
from mathpro.schools import access
from mathpro.schools.models import AuditEntry
from mathpro.schools.views.base import Resource


class AuditEntrySerializer(Shape):
    id = IdField()
    at = serializers.DateTimeField()
    staff = IdField(source="staff_id", allow_null=True, help_text="Null for the command line.")
    staff_name = serializers.CharField(source="staff.username", allow_null=True)
    action = serializers.CharField(help_text="Such as `player.update` or `game.void`.")
    target = IdField(allow_null=True, help_text="The id of what was changed.")
    reason = serializers.CharField(allow_blank=True)
    details = serializers.DictField()


class AuditQuery(Shape):
    """Each field's source is the lookup that it filters by."""

    action = serializers.CharField(required=False, max_length=50)
    staff = IdField(required=False, source="staff_id")
    target = IdField(required=False)
    since = serializers.DateTimeField(required=False, source="at__gte")
    until = serializers.DateTimeField(required=False, source="at__lt")


class AuditViewSet(Resource[AuditEntry]):
    model = AuditEntry
    serializer_class = AuditEntrySerializer

    def visible(self) -> QuerySet[AuditEntry]:
        return access.audit_entries(self.caller).select_related("staff").order_by("-at", "id")

    @extend_schema(parameters=[AuditQuery])
    def list(self, request: Request) -> Response:
        """What staff changed, newest first: the whole school's, or a teacher's own."""
        self.caller.require_staff()
        query = AuditQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        entries = self.get_queryset().filter(**query.validated_data)
        return self.page(entries, lambda rows: self.get_serializer(rows, many=True).data)

    def retrieve(self, request: Request, id: str) -> Response:
        return Response(AuditEntrySerializer(self.get_object()).data)
