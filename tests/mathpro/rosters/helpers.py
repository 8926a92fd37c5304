import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from mathpro.core.errors import Refusal
from mathpro.rosters.readers.files import read_roster

DATA = Path(__file__).parents[2] / "data" / "rosters"
EXPECTED = json.loads((DATA / "expected.json").read_text(encoding="utf-8"))
SAMPLES = sorted(
    p.name for p in DATA.iterdir() if p.name not in ("expected.json", ".gitattributes")
)
HEADER = list(EXPECTED[0])
ROWS = [list(pupil.values()) for pupil in EXPECTED]


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def upload(api, content, status=200, query="", **fields):
    form = {"file": SimpleUploadedFile("roster", as_bytes(content)), **fields}
    headers = {"authorization": f"Bearer {api.token}"}
    response = Client().post(f"/api/v1/rosters/{query}", form, headers=headers)
    assert response.status_code == status, response.content
    return response.json()


def counts(report):
    return report["created"], report["updated"], report["unchanged"]


def read(content, **options):
    return read_roster(as_bytes(content), **options)


def pupils(content, **options):
    """Each pupil as a list in the order of HEADER."""
    return [
        [e.student_id, e.first_name, e.last_name, e.classroom, e.year]
        for e in read(content, **options).entries
    ]


def warnings(content, **options):
    return [place.says(message) for place, message in read(content, **options).warnings]


def refusal(content, status=400, **options):
    with pytest.raises(Refusal) as caught:
        read(content, **options)
    assert caught.value.status == status, caught.value.detail
    return caught.value.detail


def lines(rows, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def workbook(sheets, change=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    change(book)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def with_sheet(rows, strings="", prologue=""):
    """A workbook whose one sheet has this XML for its rows."""
    links = (
        '<Relationship Id="1" Type="x/worksheet" Target="sheet.xml"/>'
        '<Relationship Id="2" Type="x/sharedStrings" Target="strings.xml"/>'
    )
    parts = {
        "xl/workbook.xml": '<workbook><sheet name="Pupils" r:id="1"/></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/strings.xml": f'<sst uniqueCount="4000000000">{strings}</sst>',
        "xl/sheet.xml": f"{prologue}<worksheet><sheetData>{rows}</sheetData></worksheet>",
    }
    return zipped(parts)
