"""The import's form, and the report that answers it."""

from typing import Any, Literal
from uuid import UUID

import orjson
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from mathpro.core.serializers import NameField, Strict
from mathpro.core.shapes import about, shape
from mathpro.rosters.readers import encodings
from mathpro.rosters.readers.entries import Namesakes, quote
from mathpro.rosters.readers.headers import FIELDS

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


@shape
class RosterPlayerShape:
    id: UUID | None = about("Null for a new pupil in a dry run.")
    first_name: str
    last_name: str
    student_id: str
    classroom_name: str
    year: str
    change: Literal["created", "updated", "unchanged"]
    previous: dict[str, str] = about("The old value of each field that changes.")
    row: int | None = about("As a spreadsheet numbers it.")
    sheet: str = about("The workbook's sheet, or the file in a zip.")


@shape
class RosterWarningShape:
    row: int | None = about("As a spreadsheet numbers it.")
    sheet: str = about("The workbook's sheet, or the file in a zip.")
    message: str


@shape
class RosterReportShape:
    created: int
    updated: int
    unchanged: int
    dry_run: bool
    players: list[RosterPlayerShape] = about("In the file's order.")
    new_classrooms: list[str]
    warnings: list[RosterWarningShape]
    ignored_columns: list[str]
