"""Layouts that are easy to misread, the choices that settle them, and the warnings of doubt."""

import json

import pytest

from tests.mathpro.rosters.helpers import DATA, pupils, read, refusal, warnings
from tests.support.roster_files import workbook, zipped

RIGHT = json.loads((DATA / "misread/expected.json").read_text(encoding="utf-8"))
NO_HEADER = {"student_id": "A", "first_name": "B", "last_name": "C"}
NEEDED = {
    "accents-cp1250.csv": {"encoding": "cp1250"},
    "refused-no-header.tsv": {"header_row": 0, "columns": NO_HEADER},
}


def sample(name):
    return (DATA / "misread" / name).read_bytes()


@pytest.mark.parametrize("name", RIGHT)
def test_each_layout_gives_its_right_rows(name):
    rows = pupils(sample(name), **NEEDED.get(name, {}))
    assert [[first, last, id, *rest] for id, first, last, *rest in rows] == RIGHT[name]


def test_the_two_that_need_a_choice_say_so():
    assert "`encoding`" in warnings(sample("accents-cp1250.csv"))[0]
    assert "`header_row`" in refusal(sample("refused-no-header.tsv"))
    assert "`header_row`" in warnings(sample("refused-no-header.tsv"), columns=NO_HEADER)[0]


def test_a_header_wins_over_a_letter_unless_it_has_a_dollar():
    content = "Name,B,A\nSam,x,y\n"
    assert pupils(content, columns={"classroom_name": "A"})[0][3] == "y"
    assert pupils(content, columns={"classroom_name": "$A", "name": "Name"})[0][3] == "Sam"
    assert "no column" in refusal(content, columns={"classroom_name": "D"})


def test_a_role_leaves_out_all_who_are_not_marked_as_pupils():
    content = "Name,Kind\nSam,Pupil\nPat,Cook\nAnn,\n"
    assert [row[1] for row in pupils(content, columns={"role": "B"})] == ["Sam", "Ann"]
    late = "Name,Role\n" + "Pat,Cook\n" * 60 + "Sam,Student\n"
    assert [row[1] for row in pupils(late)] == ["Sam"]


def test_roles_in_unknown_words_are_asked_about():
    content = "Name,Role\nSam,S\nAnn,S\n"
    assert "choose no role" in refusal(content)
    assert len(pupils(content, columns={"role": ""})) == 2


@pytest.mark.parametrize(
    ("content", "doubt"),
    [
        ("Name,Class,Ref\nSam,4A,7\n", "No id was read"),
        ("Id,Name,\n7,Sam,4A\n", "No class was read"),
        ("Id,Class,Name,Kind\n7,4A,Sam,\n8,4A,Pat,Head teacher\n", "looks like a role"),
        ("Id,Class,Name,Role\n7,4A,Pat,Cook\n8,4A,Sam,\n", "its role is not a pupil's"),
        ("Id,School,Class,Name\n7,Hill,4A,Sam\n8,Vale,4A,Al\n", "more than one school"),
        ("Al,Ray\nFirst,Last,Id,Class\nSam,Lee,7,4A\n", "above the header"),
    ],
)
def test_doubt_gets_one_warning(content, doubt):
    [warning] = warnings(content)
    assert doubt in warning


@pytest.mark.parametrize(
    ("numbers", "is_offered"), [("1 2 3", False), ("1. 2. 3.", False), ("1 2 7", True)]
)
def test_numbers_that_count_the_rows_are_not_offered_as_ids(numbers, is_offered):
    rows = "".join(f"{number},Sam Lee,4A\n" for number in numbers.split())
    assert any("No id was read" in each for each in warnings(f"№,Name,Class\n{rows}")) == is_offered


def test_a_child_named_like_a_title_is_a_child():
    content = "Hill School\nReading List 2026\nPupil List\nAnna List\nMax Class\n"
    assert [row[1] for row in pupils(content)] == ["Anna", "Max"]
    assert pupils("Id,First,Last,Class\n,Total,Lee,4A\n")[0][1] == "Total"


def test_a_sheet_and_a_header_row_can_be_chosen():
    book = workbook({"A": [["Name"], ["Al"]], "Notes": [["Name"], ["Kid"], ["Bo"]]})
    assert pupils(book, sheet="Notes", header_row=2, columns={"name": "A"})[0][1] == "Bo"
    assert "no sheet" in refusal(book, sheet="C")
    assert "empty" in refusal(book, header_row=9)


DISTRICT = {
    "orgs.csv": "sourcedId,name,type\nd,County,district\nh,Hill,school\nv,Vale,school\n",
    "users.csv": 'sourcedId,role,givenName,orgSourcedIds\n1,student,Hal,"d,h"\n2,student,Val,v\n',
    "classes.csv": "sourcedId,title,classType\na,3A,homeroom\nb,4A,homeroom\nc,5A,homeroom\n",
    "enrollments.csv": "classSourcedId,userSourcedId,beginDate,endDate\n"
    "a,1,,2026-09-01\nb,1,2026-09-01,\nc,1,2026-09-02,\na,2,,2026-07-01\n",
}


def test_a_district_needs_an_org_and_only_current_enrolments_count():
    assert '"Hill", "Vale"' in refusal(zipped(DISTRICT))
    assert "not one school" in refusal(zipped(DISTRICT), org="Dale")
    assert pupils(zipped(DISTRICT), org="hill") == [["1", "Hal", "", "4A", ""]]
    assert pupils(zipped(DISTRICT), org="v") == [["2", "Val", "", "", ""]]


def test_the_sample_is_bounded():
    preview = read(
        "Name" + ",x" * 400 + "\n" + ("Sam" + f",{'y' * 200}" * 400 + "\n") * 9
    ).reading.preview
    assert [len(preview.sample), len(preview.sample[0]), len(preview.sample[0][1])] == [5, 256, 100]
