import unicodedata

import pytest

from mathpro.rosters.readers.entries import BadRoster
from tests.mathpro.rosters.helpers import HEADER, ROWS, pupils, read, refusal, warnings
from tests.support.roster_files import lines

CLEAN = lines([HEADER, *ROWS])
SAM = ["7", "Sam", "Lee", "4A", "4"]


@pytest.mark.parametrize(
    "content",
    [
        *(lines([HEADER, *ROWS], separator) for separator in (";", "\t", "|", " , ")),
        *(CLEAN.replace("\n", end) for end in ("\r", "\r\n", "\r\r\n", ",,\n,,,\n")),
        "sep=;\n" + lines([HEADER, *ROWS], ";"),
        CLEAN + "\x1a",
        unicodedata.normalize("NFD", CLEAN),
        lines([f' "{cell}\xa0\u200b" ' for cell in row] for row in [HEADER, *ROWS]),
        lines(["", *row[::-1]] for row in [HEADER, *ROWS]),
        "Hill School; autumn, 2026\nPupils\nClass:,all,Name:,Mr Ray\n\n" + CLEAN,
        lines([HEADER, *ROWS[:2]]) + "\ufeff" + lines([HEADER, *ROWS[2:]]),
        lines([HEADER, *ROWS[:2], HEADER[::-1], *(row[::-1] for row in ROWS[2:])]),
        lines([["List, page 1"], HEADER, *ROWS[:3], ["\fList, page 2"], HEADER, *ROWS[3:]]),
        lines([HEADER, *([f'="{row[0]}"', *row[1:4], f"{row[4]}.0"] for row in ROWS)]),
        lines([HEADER, *([f"'{row[0]}", *row[1:4], f"{row[4]}.00E+00"] for row in ROWS)]),
        CLEAN.replace("4", "\uff14"),
    ],
)
def test_ways_of_saving_give_the_same_pupils(content):
    assert (pupils(content), warnings(content)) == (ROWS, [])


@pytest.mark.parametrize(
    "header",
    [
        "Student_Number,First_Name,Last_Name,Home_Room,Grade_Level",
        "[1]Student_Number,STUDENTS.FIRST_NAME,[1]Last_Name,Home_Room,Grade_Level",
        "Adno,Legal Forename,Legal Surname,Reg,Year",
        "Arbor Student ID,Legal First Name,Last Name,Reg. Form,Year Group(s) this academic year",
        "student.studentNumber,student.firstName,student.lastName,homeroom,student.grade",
        "Student #,First Name [Required],Surname (as on passport),Class *,Year (1-6)",
        "ID,Name (first),Name (last),Room,Yr",
        "Pupil ID,Name,Surname,Form,NC Year",
        "Identifiant,Prénom de l'élève,Nom de l'élève,Classe,Niveau",
        "Schülernummer,Vorname,Name,Klasse,Jahrgang",
        "Matrícula,Nombre,Apellidos,Grupo,Curso",
        "Leerlingnummer,Voornaam,Achternaam,Groep,Leerjaar",
        "Other ID,Student First Name,Student Last Name,Tutor Group Name,Year Group Name",
        "ID,First name,Last name,Registration form(s) this academic year,Year",
        "学号,名,姓,班级,年级",
    ],
)
def test_school_systems_headers(header):
    assert pupils(f"{header}\n{lines([SAM])}") == [SAM]


def test_columns_about_others_are_ignored_and_listed():
    others = [
        *("Teacher name", "Parent First Name", "First name (guardian)", "School ID", "Teacher ID"),
        *("Year of birth", "Year (of birth)", "Homeroom teacher", "Class of", "Middle name"),
        *("ID", "No.", "State ID", "Username", "Legal Surname", "Previous surname", "Room", "Name"),
    ]
    content = lines([[*others, *HEADER], ["x"] * len(others) + SAM])
    assert pupils(content) == [SAM]
    assert list(read(content).ignored_columns) == others


@pytest.mark.parametrize("year", ["2017", "2026-27", "87", "9%", "1/2/17"])
def test_a_year_of_birth_or_a_mark_is_not_kept(year):
    content = f"Name,Year\nSam Lee,{year}\n"
    assert pupils(content) == [["", "Sam", "Lee", "", ""]]
    assert "not year groups" in warnings(content)[0]


@pytest.mark.parametrize(
    ("header", "whole", "first", "last"),
    [
        ("Name", "José María de la Peña", "José María", "de la Peña"),
        ("Name", "Mary Ann Lee", "Mary Ann", "Lee"),
        ("Name", "Lee, Sam", "Sam", "Lee"),
        ("Name", "Lee, Jr., Sam", "Sam", "Lee Jr."),
        ("Name", "Sam Lee, Jr.", "Sam", "Lee Jr."),
        ("Name", "Sam Lee (Sammy)", "Sam", "Lee (Sammy)"),
        ("Student", "Van Morris", "Van", "Morris"),
        ("Name of child", "AJ Lee", "AJ", "Lee"),
        ("Élève", "LE GALL Marie", "Marie", "LE GALL"),
        ("Surname Forename", "van Dijk Anna Lise", "Anna Lise", "van Dijk"),
        ("Name", "王小明", "王小明", ""),
        ("Name", "علی\u200cرضا کریمی", "علی\u200cرضا", "کریمی"),  # noqa: RUF001
    ],
)
def test_a_whole_name_is_split(header, whole, first, last):
    assert pupils(f"{header}\n{whole}\n") == [["", first, last, "", ""]]


def test_a_whole_name_beside_one_part():
    assert pupils("Name,Surname\nAna Ruiz Gil,Ruiz Gil\n")[0][1:3] == ["Ana", "Ruiz Gil"]
    assert pupils("Name,Preferred name\nSamuel Lee,Sammy\n")[0][1:3] == ["Samuel", "Lee"]


@pytest.mark.parametrize(
    "content",
    [
        "Zoë Müller\nAdi\nTom Page\n",
        "Müller, Zoë\r\nAdi\r\nPage, Tom",
        '"Müller, Zoë"\nAdi\n"Page, Tom"\n',
        "1. Zoë Müller\n2) Adi\n- Tom Page\n",
        "1\tZoë Müller\n2\tAdi\n3\tTom Page\n",
        "Our class list\n\nZoë Müller,,\nAdi,,\nTom Page,,\nTotal: 3\n",
        "Pupils\nName\nZoë Müller\nAdi\nNAME\nTom Page\n",
    ],
)
def test_a_plain_list(content):
    expected = [["", "Zoë", "Müller"], ["", "Adi", ""], ["", "Tom", "Page"]]
    assert pupils(content, classroom="4A") == [[*row, "4A", ""] for row in expected]


def test_pupils_whose_names_are_words_of_a_header_are_kept():
    content = "First name,Last name\nJulia,Child\nAdi,Lee\nPage,Total\nSam,\n"
    assert [row[1] for row in pupils(content)] == ["Julia", "Adi", "Page", "Sam"]


def test_headings_give_the_class():
    content = "Class: 4A\nName,Id\nSam Lee,1\nPage 1 of 2\nClass 5B\nName,Id\nAnn Ray,2\n"
    assert [row[3] for row in pupils(content, classroom="Other")] == ["4A", "5B"]
    assert warnings(content) == ["Row 4: This was left out, as a title or a note."]
    assert pupils("Class 4A\nSam Lee\n", classroom="Owls")[0][3] == "Owls"


@pytest.mark.parametrize(
    "content",
    ["4A\nSam Lee\n\n5B:\nAnn Ray\n", "First name,Last name\n4A,\nSam,Lee\n5B,\nAnn,Ray\n"],
)
def test_a_class_alone_on_a_line_is_a_heading_and_no_pupil(content):
    assert pupils(content) == [["", "Sam", "Lee", "4A", ""], ["", "Ann", "Ray", "5B", ""]]


def test_the_teacher_at_the_top_of_a_list_is_no_pupil():
    content = "Mrs Ray\nDrew Lee\nP1\n"
    assert [row[1] for row in pupils(content)] == ["Drew", "P1"]
    assert warnings(content) == ["Row 1: This was left out, as it seems to name a teacher."]


@pytest.mark.parametrize(
    ("header", "cells", "classroom"),
    [
        ("Grade,Section", "4,A", "4A"),
        ("Curso,Grupo", "4º,A", "4º A"),
        ("学年,組", "4,1", "4-1"),
        ("Class,Section", "4,B", "4B"),
        ("Class,Section", "IV,B", "IV B"),
        ("Class,Section", "Owls,B", "Owls"),
        ("Grade,Section", "4,Owls", "Owls"),
        ("Grade,Section", ",A", "A"),
        ("Grade,Homeroom", "4,12", "12"),
    ],
)
def test_a_section_is_a_class_within_its_year(header, cells, classroom):
    assert pupils(f"Name,{header}\nSam Lee,{cells}\n")[0][3] == classroom


def test_a_section_that_is_named_in_columns_stays_as_it_is():
    content = "Name,Grade,Section\nSam Lee,4,A\n"
    assert pupils(content, columns={"classroom_name": "Section"})[0][3] == "A"


@pytest.mark.parametrize(
    "content",
    ["Id   First name  Last name\n007  Sam         Lee\n", "Name       Class\nSam Lee    4A\n"],
)
def test_columns_lined_up_with_spaces_are_refused_and_shown(content):
    with pytest.raises(BadRoster, match="Spaces do not separate") as caught:
        read(content)
    assert caught.value.reading.preview.first_rows


def test_a_stray_space_makes_no_second_column():
    assert pupils("First  name\nMary Annabel\n") == [["", "Mary Annabel", "", "", ""]]


def test_classes_that_a_spreadsheet_spoilt_get_a_warning():
    assert warnings("Class,Name\n4A,Sam\n,Ann\n,Adi\n") == [
        "Row 3: The class is blank here, and on 2 of the 3 rows."
    ]
    assert warnings("Name,Class\nSam,04-Jan\nAnn,04-Jan\n") == [
        'Row 2: A spreadsheet seems to have turned this class into "04-Jan".'
    ]


def test_staff_leavers_and_totals_are_left_out_with_a_warning():
    content = (
        "Name,Role,Enroll_Status\nClass average,,\nSam Lee,Student,0\nPat Ray,Teacher,0\n"
        "Old Boy,Student,3\nAnn Gone,,Withdrawn\nTotal,4,4\n"
    )
    assert pupils(content) == [["", "Sam", "Lee", "", ""]]
    assert [each.place.row for each in read(content).warnings.kept] == [2, 4, 5, 6, 7]


def test_a_pupil_on_two_rows_counts_once():
    content = "Id,Name,Class,Contact\n1,Sam Lee,4A,Mum\n1,Sam Lee,4A,Dad\n"
    assert len(pupils(content)) == 1
    assert warnings(content) == ["Row 3: This repeats row 2, and counts once."]


def test_columns_override():
    content = "Ref,Called,First name,Surname,Set,Year\n7,Sam,Samuel,Lee,4A,4\n"
    columns = {"student_id": "ref", "first_name": "Called", "classroom_name": "Set", "year": ""}
    assert pupils(content, columns=columns) == [[*SAM[:4], ""]]
    assert 'no column headed "Nope"' in refusal(content, columns={"first_name": "Nope"})
    assert pupils("Kid\nSam Lee\n", columns={"name": "Kid"}) == [["", "Sam", "Lee", "", ""]]


@pytest.mark.parametrize(
    ("content", "start"),
    [
        ("Id,Name\n1,Sam Lee\n\n2,\n", "Row 4: The first name is missing"),
        ("Name,Class\nLee, Sam,4A\n", "Row 2: This has more cells than the header"),
        ('Name,Note\nSam,"open\nAnn,x\n', "Row 2: A quotation mark"),
        ('Name,Id\n"Sam,1\nAnn",2\n', "Row 2: A quotation mark"),
        ("Id,Name\n1,Sam\n1,Ann\n", 'Row 3: The id "1" is also on row 2, with another name'),
        ("Id,Name,Class\n1,Sam,4A\n1,Sam,5B\n", 'Row 3: The id "1" is also on row 2, in another'),
        ("Id,Name\n1.23457E+11,Sam\n", "Row 2: A spreadsheet has turned the id into"),
        ("Name,Class\nSam,#N/A\n", "Row 2: A spreadsheet has turned the class into"),
        ("Name,Name\nSam,Ann\n", 'Row 2: The columns "Name" and "Name" could both be'),
        ("Id,Surname,Class\n1,Lee,4A\n", "Row 1: No column holds the first names"),
        ("Sam,Lee\nAnn,Ray\n", "Row 1: No header says"),
        ("Lee     Sam     4A\n", "Row 1: No header says"),
        ("Teacher name\nPat Ray\n", "Row 1: This is neither"),
        ("sam@example.org\n", "Row 1: This is neither"),
        ("Name\n???\n", 'Row 2: "???" is not a name'),
        ("Name\nZo\ufffd\n", "Row 2: The name"),
        ("Name\nSam\x00\n Ann\n", "Row 2: The name holds a control character"),
        ("First name\n" + "x" * 101, "Row 2: The first name is longer than 100"),
        ("Name,Class\n,\n", "The file lists no pupils"),
        ("<html><table>", "This is a web page"),
        (b"%PDF-1.7", "This is a PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "The workbook is damaged"),
    ],
)
def test_refusals_name_the_row_and_the_cause(content, start):
    assert refusal(content).startswith(start)


def test_warnings_and_refusals_have_a_code_and_params():
    [notice] = read("Id,Name\n1,Sam\n1,Sam\n").warnings.notices()
    assert (notice.code, notice.params) == ("repeated_row", {"other_row": 2, "other_sheet": ""})
    with pytest.raises(BadRoster) as caught:
        read("Name,Class\nSam,#N/A\n")
    assert caught.value.reason == "spoilt_cell"
    assert caught.value.params == {"row": 2, "sheet": "", "part": "class", "text": "#N/A"}
