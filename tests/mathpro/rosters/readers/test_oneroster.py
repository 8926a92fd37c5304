import pytest

from tests.mathpro.rosters.helpers import DATA, ROWS, pupils, read, refusal, warnings
from tests.support.roster_files import unzipped, zipped

SAMPLE = unzipped((DATA / "oneroster.zip").read_bytes())
SAM = [["007", "Sam", "Lee", "4A", "4"]]
VERSION_1_2 = {
    "users.csv": "sourcedId,status,enabledUser,givenName,familyName,identifier,grades\n"
    "u1,,true,Sam,Lee,007,04\nu2,,true,Pat,Ray,t,\nu3,inactive,true,Old,Boy,8,04\n",
    "roles.csv": "sourcedId,userSourcedId,roleType,role\nr1,u1,primary,student\n"
    "r2,u2,primary,teacher\nr3,u3,primary,student\n",
    "classes.csv": "sourcedId,title,classType\na,4A,homeroom\nb,3A,homeroom\nc,Art,scheduled\n",
    "enrollments.csv": "classSourcedId,userSourcedId,endDate\nb,u1,2020-07-01\na,u1,\nc,u1,\n",
}
SDS = {
    "users.csv": "sourcedId,givenName,familyName,password,userNumber\nu1,Sam,Lee,x,007\nu2,P,R,,\n",
    "roles.csv": "userSourcedId,orgSourcedId,role,grade\nu1,o,Student,04\nu2,o,teacher,\n",
    "classes.csv": "sourcedId,orgSourcedId,title\na,o,4A\nb,o,Art\n",
    "enrollments.csv": "classSourcedId,userSourcedId,role\na,u1,student\na,u2,teacher\n",
}


@pytest.mark.parametrize("files", [VERSION_1_2, SDS])
def test_versions_with_roles(files):
    assert pupils(zipped(files)) == SAM


def test_a_zipped_folder_that_has_been_through_a_spreadsheet():
    files = {
        f"Export/{name.title()}": content.decode().replace(",", ";").encode("cp1252")
        for name, content in SAMPLE.items()
    }
    assert pupils(zipped(files | {"__MACOSX/Export/._users.csv": b"\0\5"})) == ROWS
    [warning] = warnings(zipped(files))
    assert 'read as cp1252. Are "Zoë Müller"' in warning


def test_private_columns_are_listed_as_ignored():
    assert list(read(zipped(SAMPLE)).ignored_columns) == ["username", "password"]


def test_users_alone_zipped_or_not():
    without_classes = [[*row[:3], "", row[4]] for row in ROWS]
    assert pupils(SAMPLE["users.csv"]) == without_classes
    assert pupils(zipped({"users.csv": SAMPLE["users.csv"]})) == without_classes


def test_a_homeroom_is_never_guessed():
    two = zipped(SDS | {"enrollments.csv": "classSourcedId,userSourcedId\na,u1\nb,u1\n"})
    assert pupils(two)[0][3] == ""
    assert warnings(two) == ['Row 2 of "users.csv": The zip gives this pupil no homeroom today.']
    two = zipped(VERSION_1_2 | {"enrollments.csv": "classSourcedId,userSourcedId\na,u1\nb,u1\n"})
    assert refusal(two).startswith('Row 2 of "users.csv": The pupil is in two homerooms')


def test_other_zips():
    students = "Student_id,First_name,Last_name,Homeroom,Grade\n007,Sam,Lee,4A,4\n"
    assert pupils(zipped({"students.csv": students, "teachers.csv": "Name\nPat\n"})) == SAM
    assert "neither" in refusal(zipped({"a.csv": students, "b.csv": students}))
    assert 'no column headed "role"' in refusal(zipped({"users.csv": SDS["users.csv"]}))
    assert "damaged" in refusal(zipped(SAMPLE)[:-30])


@pytest.mark.parametrize(
    "change",
    [
        {"manifest.csv": "propertyName,value\nfile.users,bulk\nfile.enrollments,delta\n"},
        {"users.csv": "sourcedId,status,dateLastModified,givenName\nu1,active,2026-08-01,Sam\n"},
        {"enrollments.csv": "classSourcedId,userSourcedId,status\na,u1,tobedeleted\n"},
    ],
)
def test_a_delta_is_refused(change):
    assert "Ask for a bulk export" in refusal(zipped(VERSION_1_2 | change))


def test_a_deltas_users_are_refused_outside_a_zip_too():
    assert "bulk export" in refusal("sourcedId,status,givenName\n1,tobedeleted,Sam\n")


def test_classes_with_one_title_are_told_apart():
    files = unzipped((DATA / "misread/oneroster-same-title.zip").read_bytes())
    assert [row[3] for row in pupils(zipped(files))] == ["Homeroom (HR-101)", "Homeroom (HR-202)"]
    files["classes.csv"] = files["classes.csv"].replace(b"HR-202", b"HR-101")
    assert [row[3] for row in pupils(zipped(files))] == ["Homeroom (c1)", "Homeroom (c2)"]


def test_school_data_sync_dates_its_roles_and_classes():
    files = SDS | {
        "users.csv": SDS["users.csv"] + "u3,Old,Boy,,8\n",
        "academicSessions.csv": "sourcedId,startDate,endDate\n"
        "old,2025-09-01,2026-07-01\nnow,2026-09-01,2027-07-01\n",
        "roles.csv": "userSourcedId,role,grade,sessionSourcedId,roleEndDate\n"
        "u1,student,04,now,\nu1,student,03,old,\nu2,student,04,,2026-07-01\nu3,student,06,old,\n",
        "classes.csv": 'sourcedId,title,sessionSourcedIds\na,4A,"old,now"\nb,3A,old\n',
        "enrollments.csv": "classSourcedId,userSourcedId\na,u1\nb,u1\n",
    }
    assert pupils(zipped(files)) == SAM
