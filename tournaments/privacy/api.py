"""players/, with the two routes that reach into games and tournaments."""

from django.utils.http import content_disposition_header
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from games.serializers.games import MoveSerializer
from games.serializers.rules import RulesField
from mathpro.core.serializers import IdField, Shape
from mathpro.schools.services import erasure, export
from mathpro.schools.views import players


class ExportedSignInSerializer(Shape):
    expires_at = serializers.DateTimeField()


class ExportedGameSerializer(Shape):
    id = IdField()
    status = serializers.CharField()
    rules = RulesField()
    tournament = IdField(allow_null=True)
    created_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField(allow_null=True)
    void_reason = serializers.CharField(allow_null=True)
    seat = serializers.IntegerField()
    score = serializers.IntegerField()
    resigned = serializers.BooleanField()
    rank = serializers.IntegerField(allow_null=True)
    moves = MoveSerializer(many=True, help_text="The pupil's own, with their rolls.")


class ExportedEntrySerializer(Shape):
    id = IdField(help_text="The tournament's.")
    name = serializers.CharField()
    status = serializers.CharField(help_text="The pupil's, as an entrant.")
    status_set_at = serializers.DateTimeField(allow_null=True)
    seed = serializers.IntegerField()
    standing = serializers.DictField(allow_null=True, help_text="As in the standings.")


class ExportedNoteSerializer(Shape):
    at = serializers.DateTimeField()
    action = serializers.CharField()
    reason = serializers.CharField()


class ExportSerializer(Shape):
    exported_at = serializers.DateTimeField()
    player = players.PlayerSerializer()
    school_name = serializers.CharField()
    classroom_name = serializers.CharField()
    year = serializers.CharField()
    created_at = serializers.DateTimeField()
    sign_ins = ExportedSignInSerializer(many=True)
    games = ExportedGameSerializer(many=True)
    tournaments = ExportedEntrySerializer(many=True)
    audit_log = ExportedNoteSerializer(many=True, help_text="What staff did to the pupil's record.")


class PlayerViewSet(players.PlayerViewSet):
    def destroy(self, request: Request, id: str) -> Response:
        """Erase who a pupil is, for good. Their games still verify, and standings hold.

        They resign any game in progress, and are withdrawn from unfinished tournaments.
        """
        erasure.erase_player(self.caller, self.managed().id)
        return Response(status=204)

    @extend_schema(responses=ExportSerializer)
    @action(detail=True)
    def export(self, request: Request, id: str) -> Response:
        """All that is held on one pupil. It names no other child, and holds no code or token."""
        player = self.managed()
        held = export.export_player(self.caller, player)
        disposition = content_disposition_header(True, f"pupil-{player.id}.json")
        return Response(held, headers={"Content-Disposition": disposition or ""})
