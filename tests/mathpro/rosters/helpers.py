import json
from datetime import date
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from mathpro.core.errors import Refusal
from mathpro.rosters.readers.choices import Choices, Memory
from mathpro.rosters.readers.files import read_roster
from mathpro.rosters.services.refusals import as_refusals

DATA = Path(__file__).parents[2] / "data" / "rosters"
EXPECTED = json.loads((DATA / "expected.json").read_text(encoding="utf-8"))
SAMPLES = sorted(
    p.name for p in DATA.iterdir() if p.name not in ("expected.json", ".gitattributes", "misread")
)
HEADER = list(EXPECTED[0])
ROWS = [list(pupil.values()) for pupil in EXPECTED]


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def upload(api, content, status=200, query="", **fields):
    fields = {
        name: json.dumps(value) if isinstance(value, list | dict) else value
        for name, value in fields.items()
    }
    form = {"file": SimpleUploadedFile("roster", as_bytes(content)), **fields}
    response = Client().post(f"/api/v1/rosters/{query}", form, headers=api.headers)
    assert response.status_code == status, response.content
    return response.json()


def counts(report):
    return report["created"], report["updated"], report["unchanged"]


def read(content, *, classroom="", columns=None, today=date(2026, 9, 1), **choices):
    """A field of `columns` takes one column, a list of them, or "" for none."""
    columns = {
        field: tuple(filter(None, [given] if isinstance(given, str) else given))
        for field, given in (columns or {}).items()
    }
    chosen = Choices(columns, **choices)
    return read_roster(as_bytes(content), chosen, Memory(), today=today, classroom=classroom)


def pupils(content, **options):
    """Each pupil as a list in the order of HEADER."""
    return [
        [e.student_id, e.first_name, e.last_name, e.classroom, e.year]
        for e in read(content, **options).entries
    ]


def warnings(content, **options):
    return [each.place.says(each.message) for each in read(content, **options).warnings.notices()]


def refusal(content, status=400, **options):
    with pytest.raises(Refusal) as caught, as_refusals():
        read(content, **options)
    assert caught.value.status == status, caught.value.detail
    return caught.value.detail
