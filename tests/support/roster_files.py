"""Roster files, made in memory."""

import io
import zipfile

import openpyxl
from openpyxl.xml.constants import REL_NS, SHARED_STRINGS, SHEET_MAIN_NS, XLSX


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


def with_sheet(rows, strings="", prologue="", *, styles="", copies=1):
    """A workbook whose sheet has this XML for its rows, and is listed `copies` times."""
    main = f'xmlns="{SHEET_MAIN_NS}" xmlns:x="{SHEET_MAIN_NS}" xmlns:r="{REL_NS}"'
    types = (
        f'<Override PartName="/xl/workbook.xml" ContentType="{XLSX}"/>'
        f'<Override PartName="/xl/strings.xml" ContentType="{SHARED_STRINGS}"/>'
    )
    links = (
        f'<Relationship Id="1" Type="{REL_NS}/worksheet" Target="sheet.xml"/>'
        f'<Relationship Id="2" Type="{REL_NS}/sharedStrings" Target="strings.xml"/>'
    )
    sheets = '<sheet name="Pupils" sheetId="1" r:id="1"/>' * copies
    parts = {
        "[Content_Types].xml": f"<Types>{types}</Types>",
        "xl/workbook.xml": f"<workbook {main}><workbookPr/><sheets>{sheets}</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/strings.xml": f'<sst {main} uniqueCount="4000000000">{strings}</sst>',
        "xl/sheet.xml": f"{prologue}<worksheet {main}><sheetData>{rows}</sheetData></worksheet>",
    }
    if styles:
        parts["xl/styles.xml"] = f"<styleSheet {main}><cellXfs>{styles}</cellXfs></styleSheet>"
    return zipped(parts)
