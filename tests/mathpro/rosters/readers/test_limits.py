import struct
import zipfile

import openpyxl
import pytest

from mathpro.rosters.readers import entries
from tests.mathpro.rosters.helpers import DATA, pupils, read, refusal
from tests.support.roster_files import unzipped, with_sheet, zipped

MB = 1024 * 1024


def cell(at, text):
    return f'<c r="{at}" t="inlineStr"><is><t>{text}</t></is></c>'


def test_twenty_thousand_pupils_and_no_more():
    full = read("First name,Last name\n" + "Sam,Lee\n" * 20_000)

    assert len(full.entries) == 20_000
    with pytest.raises(entries.OverLimit, match="20,000 pupils"):
        full.add(full.entries[0])


def test_one_pupil_too_many_refuses_the_file(monkeypatch):
    monkeypatch.setattr(entries, "MAX_PUPILS", 2)
    assert "at most 2 pupils" in refusal("Name\nSam\nAnn\nAdi\n", 413)


def test_a_zip_is_measured_whatever_it_claims():
    bomb = bytearray(zipped({"users.csv": bytes(100 * MB + 1)}))
    assert "100 MB" in refusal(bytes(bomb), 413)
    struct.pack_into("<I", bomb, 22, 10)
    struct.pack_into("<I", bomb, bomb.rindex(b"PK\x01\x02") + 24, 10)
    assert "100 MB" in refusal(bytes(bomb), 413)


def test_zips_that_cannot_be_bounded():
    assert "unusual" in refusal(zipped({"users.csv": "x"}, zipfile.ZIP_BZIP2))
    assert "5,000 files" in refusal(zipped({str(n): "" for n in range(5001)}), 413)


def test_endless_rows():
    assert refusal("Name\n" + "," * MB).startswith("Row 2: This is too long")
    assert "lines" in refusal("Name\n" + "\n" * 2 * MB, 413)


def test_cells_far_apart_cost_nothing():
    rows = (
        f'<row r="1">{cell("A1", "Name")}</row>'
        f'<row r="1048576">{cell("A1048576", "Sam")}{cell("XFD1048576", "x")}</row>'
    )
    assert pupils(with_sheet(rows)) == [["", "Sam", "", "", ""]]
    assert "rows" in refusal(with_sheet('<row r="4000000000"/>'), 413)


@pytest.mark.parametrize(
    "parts",
    [
        {"rows": "&a;", "prologue": '<!DOCTYPE x [<!ENTITY a "b">]>'},
        {"rows": "<row/>", "prologue": '<!DOCTYPE x [<!ATTLIST row a CDATA "b">]>'},
        {"rows": f'<row xmlns:y="{"x" * 300}"/>'},
        {"rows": f'<row a="{"x" * 2 * MB}"/>'},
        {"rows": '<row><c t="s"><v>9</v></c></row>'},
    ],
)
def test_xml_that_no_spreadsheet_writes(parts):
    assert "damaged" in refusal(with_sheet(**parts))


@pytest.mark.parametrize(
    "rows", ["<a>" * 100_000 + "</a>" * 100_000, "".join(f"<a{n}/>" for n in range(3000))], ids=len
)
def test_deep_or_unknown_tags_hold_no_pupils(rows):
    assert "no pupils" in refusal(with_sheet(rows))


@pytest.mark.parametrize(
    "parts",
    [
        {"rows": "<c/>" * 1_000_000},
        {"rows": "", "strings": f"<si><t>{'x' * 1000}</t></si>" * 32_000},
        {"rows": "", "styles": "<xf/>" * 200_000},
        {"rows": f'<row a="{"x" * 500_000}"/>', "copies": 70},
    ],
)
def test_a_workbook_is_capped_before_it_is_parsed(parts):
    assert "too many cells" in refusal(with_sheet(**parts), 413)


def test_openpyxl_parses_with_defusedxml():
    assert openpyxl.DEFUSEDXML


def test_a_small_ods_that_describes_a_huge_sheet_ends_only_its_own_process():
    parts = unzipped((DATA / "misread/office.ods").read_bytes())
    rows = (
        b'<table:table-row table:number-rows-repeated="5000"><table:table-cell '
        b'table:number-columns-repeated="16000" office:value-type="string"><text:p>x</text:p>'
        b"</table:table-cell></table:table-row></table:table>"
    )
    parts["content.xml"] = parts["content.xml"].replace(b"</table:table>", rows)
    assert "too many cells" in refusal(zipped(parts), 413)
