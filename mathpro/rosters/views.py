"""rosters/"""

from typing import Any

import orjson
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mathpro.core.errors import Invalid
from mathpro.core.serializers import IdField, NameField, Strict
from mathpro.rosters.readers import encodings
from mathpro.rosters.readers.entries import quote
from mathpro.rosters.readers.files import read_roster
from mathpro.rosters.readers.headers import FIELDS
from mathpro.rosters.services import imports
from mathpro.rosters.services.matches import Namesakes
from mathpro.rosters.uploads import UploadParser
from mathpro.schools.views.tokens import caller_of

_OTHER_NAMES = {"classroom": "classroom_name", "class": "classroom_name", "full_name": "name"}


@extend_schema_field({"type": "string", "format": "binary"})
class _File(serializers.FileField):
    default_error_messages = {
        "required": "Choose a file.",
        "invalid": "Send this as a file, with a file name.",
        "empty": "The file is empty.",
    }


class RosterSerializer(Strict[Any]):
    file = _File(help_text="CSV, TSV, text, .xlsx or a OneRoster zip, of up to 10 MB.")
    dry_run = serializers.BooleanField(default=False, help_text="Preview, and change nothing.")
    classroom = NameField(
        default="", allow_blank=True, help_text="The name of the class for rows without one."
    )
    columns = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=2000,
        help_text=(
            'JSON from field to header, such as `{"first_name": "Known as"}`; null leaves a field '
            f"out. The fields are {', '.join(FIELDS)}."
        ),
    )
    encoding = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=30,
        help_text="For text in an old encoding that is not recognised, such as `windows-1251`.",
    )
    namesakes = serializers.ChoiceField(
        [choice.value for choice in Namesakes],
        required=False,
        allow_blank=True,
        help_text="Settles an `ambiguous_pupil`: `move` the pupil of that name, or `add` another.",
    )

    def validate_columns(self, text: str) -> dict[str, str]:
        try:
            given = orjson.loads(text or "{}")
        except orjson.JSONDecodeError:
            given = None
        if not isinstance(given, dict):
            raise serializers.ValidationError('Send a JSON object, such as {"name": "Pupil"}.')
        columns = {}
        for name, header in given.items():
            field = _OTHER_NAMES.get(name, name)
            if field not in FIELDS:
                choices = ", ".join(FIELDS)
                raise serializers.ValidationError(f"{quote(name)} is not one of: {choices}.")
            if not isinstance(header, str | None):
                raise serializers.ValidationError(f"Give {name} a header, as text, or null.")
            columns[field] = (header or "").strip()
        return columns

    def validate_encoding(self, name: str) -> str:
        if name and not encodings.is_known(name):
            raise serializers.ValidationError("Name an encoding such as windows-1251 or shift_jis.")
        return name


def _place_row() -> serializers.IntegerField:
    return serializers.IntegerField(allow_null=True, help_text="As a spreadsheet numbers it.")


def _place_sheet() -> serializers.CharField:
    return serializers.CharField(help_text="The workbook's sheet, or the file in a zip.")


class RosterPlayerSerializer(serializers.Serializer[Any]):
    id = IdField(allow_null=True, help_text="Null for a new pupil in a dry run.")
    first_name = serializers.CharField()
    last_name = serializers.CharField()
    student_id = serializers.CharField()
    classroom_name = serializers.CharField()
    year = serializers.CharField()
    change = serializers.ChoiceField(imports.CHANGES)
    previous = serializers.DictField(
        child=serializers.CharField(), help_text="The old value of each field that changes."
    )
    row = _place_row()
    sheet = _place_sheet()


class RosterWarningSerializer(serializers.Serializer[Any]):
    row = _place_row()
    sheet = _place_sheet()
    message = serializers.CharField()


class RosterReportSerializer(serializers.Serializer[Any]):
    created = serializers.IntegerField()
    updated = serializers.IntegerField()
    unchanged = serializers.IntegerField()
    dry_run = serializers.BooleanField()
    players = RosterPlayerSerializer(many=True, help_text="In the file's order.")
    new_classrooms = serializers.ListField(child=serializers.CharField())
    warnings = RosterWarningSerializer(many=True)
    ignored_columns = serializers.ListField(child=serializers.CharField())


class RosterView(APIView):
    parser_classes = [UploadParser]

    @extend_schema(request=RosterSerializer, responses=RosterReportSerializer)
    def post(self, request: Request) -> Response:
        """Add, rename and move pupils to match the office's export: all of it, or none.

        Nobody is removed. A file that cannot be read for certain is a 400 `bad_roster` or
        `ambiguous_pupil`, with the `row`. Teachers import only into their own classrooms.
        """
        caller = caller_of(request)
        caller.require_staff()
        # Ignoring ?dry_run=true would turn a preview into an import.
        if misplaced := request.query_params.keys() & RosterSerializer().fields.keys():
            raise Invalid({name: ["Send this in the form, not the address."] for name in misplaced})
        if len(request.FILES.getlist("file")) > 1:
            raise Invalid({"file": ["Send one file at a time."]})
        form = RosterSerializer.read(request.data)
        roster = read_roster(
            form["file"].read(),
            columns=form.get("columns"),
            classroom=form["classroom"],
            encoding=form["encoding"],
        )
        namesakes = Namesakes(form["namesakes"]) if form.get("namesakes") else None
        return Response(
            imports.import_roster(caller, roster, dry_run=form["dry_run"], namesakes=namesakes)
        )
