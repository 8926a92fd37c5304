import struct
from datetime import date

import pytest
from openpyxl.xml.constants import PKG_REL_NS, REL_NS

from tests.mathpro.rosters.helpers import DATA, HEADER, ROWS, pupils, refusal, warnings
from tests.support.roster_files import with_sheet, workbook, zipped

NAMES = [["First name", "Surname"], ["Sam", "Lee"]]


def test_the_list_is_found_among_other_sheets():
    def hide(book):
        book["Sheet3"].sheet_state = "hidden"

    sheets = {
        "Front": [["Hill School"], ["Pupils", 5], ["Classes", 2]],
        "Staff list": [["First name", "Surname"], ["Pat", "Ray"]],
        "Sheet3": NAMES,
        "Empty": [],
        "Hill School": [HEADER, *ROWS],
    }
    content = workbook(sheets, hide)
    assert pupils(content) == ROWS
    assert [text.split(":")[0] for text in warnings(content)] == [
        '"Staff list"',
        '"Sheet3"',
        '"Front"',
    ]


@pytest.mark.parametrize("rows", [NAMES, [["Name"], ["Sam Lee"]], [["Sam Lee"]]])
def test_a_sheet_for_each_class(rows):
    content = workbook({"Notes": [["Ask the office"]], "Class 4A": rows, "Owls": rows})
    assert pupils(content) == [["", "Sam", "Lee", name, ""] for name in ("4A", "Owls")]


@pytest.mark.parametrize(("name", "classroom"), [("Sheet1", ""), ("export_1", ""), ("4A", "4A")])
def test_a_lone_sheet_names_the_class_only_if_it_looks_like_one(name, classroom):
    assert pupils(workbook({name: NAMES}))[0][3] == classroom


def test_a_sheet_of_everyone_does_not_double_the_pupils():
    assert "may be the same pupil" in refusal(workbook({"All": NAMES, "4A": NAMES}))
    with_ids = [["Id", "Name"], [1, "Sam Lee"]]
    assert pupils(workbook({"All": with_ids, "4A": with_ids})) == [["1", "Sam", "Lee", "4A", ""]]


def test_the_same_children_on_several_sheets_are_not_multiplied():
    content = (DATA / "misread/same-pupils-on-two-sheets.xlsx").read_bytes()
    assert "Choose one with `sheet`" in refusal(content)
    assert len(pupils(content, sheet="Spelling")) == 4


def test_a_few_namesakes_in_other_classes_are_other_pupils():
    names = ["Sam Lee", "Ann Ray"]
    book = {
        name: [[each] for each in [*names, f"Al {name}", f"Bo {name}"]] for name in ("Elm", "Oak")
    }
    assert len(pupils(workbook(book))) == 8


def test_numbers_are_read_as_they_are_shown_and_merged_cells_fill_down():
    def dress(book):
        book.active["A2"].number_format = "00000"
        book.active.merge_cells("C2:C3")

    rows = [
        ["Id", "Name", "Class", "Year", "Born"],
        [123, "Sam", "4A", 4.0, date(2017, 2, 1)],
        [801234567890123, "Ann", None, 4],
        [1e6, "Ben", 4.1, 4],
    ]
    assert pupils(workbook({"Pupils": rows}, dress)) == [
        ["00123", "Sam", "", "4A", "4"],
        ["801234567890123", "Ann", "", "4A", "4"],
        ["1000000", "Ben", "", "4.1", "4"],
    ]


@pytest.mark.parametrize(
    ("cell", "cause"), [(date(2026, 4, 1), "turned into a date"), ("=A1", "formula with no result")]
)
def test_a_kept_cell_that_has_no_text_is_refused(cell, cause):
    detail = refusal(workbook({"Pupils": [["Name", "Class"], ["Sam", cell]]}))
    assert detail.startswith('Row 2 of "Pupils": The class')
    assert cause in detail


def test_a_date_from_japanese_excel_is_refused():
    rows = (
        '<row><c t="str"><v>Name</v></c><c t="str"><v>Class</v></c></row>'
        '<row><c t="str"><v>Sam</v></c><c s="1"><v>46113</v></c></row>'
    )
    assert "into a date" in refusal(with_sheet(rows, styles='<xf/><xf numFmtId="56"/>'))


def test_a_formula_whose_result_is_empty_text_is_an_empty_cell():
    rows = (
        '<row><c t="str"><v>Name</v></c><c t="str"><v>Class</v></c></row>'
        '<row><c t="str"><v>Sam</v></c><c t="str"><f>""</f><v></v></c></row>'
    )
    assert pupils(with_sheet(rows)) == [["", "Sam", "", "", ""]]


def test_shared_and_styled_text_formulas_and_prefixed_tags():
    strings = (
        "<si><t>Name</t></si><si><r><t>Sam_x000D_</t></r><r><t> Lee</t></r>"
        '<rPh sb="0" eb="3"><t>sam</t></rPh></si>'
    )
    rows = (
        '<x:row><x:c t="s"><x:v>0</x:v></x:c></x:row><row><c t="s"><v>1</v></c></row>'
        '<row><c t="str"><f>B1</f><v>Ann Ray</v></c></row>'
    )
    assert [row[1:3] for row in pupils(with_sheet(rows, strings))] == [
        ["Sam", "Lee"],
        ["Ann", "Ray"],
    ]


def test_a_sheet_that_is_a_chart_is_passed_over():
    content = workbook({"Pupils": NAMES}, lambda book: book.create_chartsheet("Chart", 0))
    assert pupils(content) == [["", "Sam", "Lee", "", ""]]


def binary_workbook(rows):
    """An .xlsb of one sheet. Its records are named and numbered as in [MS-XLSB]."""

    def record(kind, body=b""):
        assert len(body) < 128
        head = [kind] if kind < 128 else [kind & 127 | 128, kind >> 7]
        return bytes([*head, len(body)]) + body

    def numbers(*values):
        return struct.pack(f"<{len(values)}I", *values)

    def text(value):
        return numbers(len(value)) + value.encode("utf-16-le")

    row_header, cell_real, cell_string, bundle_sheet, dimensions = 0, 5, 6, 156, 148
    data = b""
    for number, row in enumerate(rows):
        data += record(row_header, numbers(number) + bytes(13))
        for at, value in enumerate(row):
            if isinstance(value, str):
                data += record(cell_string, numbers(at, 0) + text(value))
            else:
                data += record(cell_real, numbers(at, 0) + struct.pack("<d", value))
    size = record(dimensions, numbers(0, len(rows) - 1, 0, len(rows[0]) - 1))
    entry = record(bundle_sheet, numbers(0, 1) + text("rId1") + text("Pupils"))
    link = f'<Relationship Id="rId1" Type="{REL_NS}/worksheet" Target="worksheets/sheet1.bin"/>'
    root = f'<Relationship Id="rId1" Type="{REL_NS}/officeDocument" Target="xl/workbook.bin"/>'
    links = f'<Relationships xmlns="{PKG_REL_NS}">{{}}</Relationships>'
    # Each pair of records begins and ends the book, its list of sheets, a sheet, and its data.
    book = record(131) + record(143) + entry + record(144) + record(132)
    sheet = record(129) + size + record(145) + data + record(146) + record(130)
    return zipped(
        {
            "_rels/.rels": links.format(root),
            "xl/workbook.bin": book,
            "xl/_rels/workbook.bin.rels": links.format(link),
            "xl/worksheets/sheet1.bin": sheet,
        }
    )


def test_a_binary_workbook():
    assert pupils(binary_workbook([HEADER, *([*row[:4], int(row[4])] for row in ROWS)])) == ROWS
