"""The roster's screen: choosing columns, ticking leavers and settling namesakes."""

import pytest
from playwright.sync_api import expect

from tests.mathpro.rosters.helpers import DATA, as_bytes
from tests.mathpro.web.devices import LAPTOP, PHONE
from tests.support.roster_files import workbook, zipped

pytestmark = pytest.mark.processes


def at_import(device, size=LAPTOP):
    teacher = device(size).sign_in()
    teacher.allow("status of 400")
    teacher.page.goto("/#/import")
    return teacher


def upload(teacher, content):
    file = {"name": "roster", "mimeType": "text/csv", "buffer": as_bytes(content)}
    teacher.page.get_by_label("The office's list").set_input_files(file)


def menu(teacher, label):
    return teacher.page.locator(f'label:has(> span:text-is("{label}")) select')


def choose(teacher, label, option):
    menu(teacher, label).select_option(label=option)


def shows(teacher, label, option):
    expect(menu(teacher, label).locator("option:checked")).to_have_text(option)


def previews(teacher, text):
    expect(teacher.page.get_by_role("region", name="Preview")).to_contain_text(text)


def put(server, content):
    return server.head.http.post("rosters/", files={"file": ("roster", content)}).json()["players"]


def class_of(server, pupil):
    classroom = server.head.get(f"players/{pupil['id']}/")["classroom"]
    return server.head.get(f"classrooms/{classroom}/")["name"]


def test_a_refusal_opens_the_chooser_and_the_choices_are_remembered(server, device):
    teacher = at_import(device)
    upload(teacher, "Kid,Pa,Ma,Set\nIria,Robledo,Pastrana,K1\n")
    teacher.sees("No header says")
    teacher.press("It is a header")
    choose(teacher, "First name", "A: Kid")
    previews(teacher, "Iria")
    choose(teacher, "Last name", "B: Pa")
    choose(teacher, "Followed by", "C: Ma")
    choose(teacher, "Class", "D: Set")
    previews(teacher, "Iria Robledo PastranaK1")
    teacher.press("Import 1 pupil")
    teacher.sees("Your pupils are in")
    teacher.page.reload()
    upload(teacher, "Kid,Pa,Ma,Set\nUnai,Zafra,Gil,K1\n")
    previews(teacher, "Unai Zafra Gil")
    teacher.press("Clear the choices")
    teacher.sees("No header says")


def test_the_header_row_encoding_sheet_and_school_can_be_chosen(server, device):
    teacher = at_import(device)
    upload(teacher, "Mina\tCalloway\nOtis\tBrennock\n")
    choose(teacher, "Header row", "No header")
    choose(teacher, "First name", "A: Mina")
    previews(teacher, "Mina")
    upload(teacher, (DATA / "misread/accents-cp1250.csv").read_bytes())
    previews(teacher, "Kovaè")
    choose(teacher, "Text encoding", "Central European")
    previews(teacher, "Kovač")
    upload(teacher, workbook({"Now": [["Name"], ["Al Now"]], "Leavers": [["Name"], ["Bo Then"]]}))
    choose(teacher, "Sheet", "Leavers")
    previews(teacher, "Bo Then")
    users = "sourcedId,role,givenName,orgSourcedIds\n1,student,Hal,hill\n2,student,Val,vale\n"
    upload(teacher, zipped({"users.csv": users}))
    choose(teacher, "School", "vale")
    previews(teacher, "Val")


def test_typing_a_class_and_then_clicking_import(server, device):
    teacher = at_import(device)
    upload(teacher, "Quick Click\n")
    previews(teacher, "Quick")
    teacher.fill("Class, if the list names none", "Owls")
    teacher.button("Import 1 pupil").click(delay=200)
    teacher.sees("Your pupils are in")
    assert class_of(server, server.head.list("players/?search=Quick")[0]) == "Owls"


def test_a_namesake_is_settled_by_saying_who_left(server, device):
    mover, _, leaver, _ = put(server, "Name,Class\nSam Lee,R1\nAda A,R1\nSam Lee,R2\nBo B,R2\n")
    teacher = at_import(device, PHONE)
    upload(teacher, "Name,Class\nSam Lee,R2\nAda A,R2\n")
    teacher.sees("Row 2: Which Sam Lee is this, in R2?")
    teacher.page.get_by_text("Has one of them left the school?").click()
    assert teacher.fits()
    teacher.page.get_by_role("button", name="of R2 has left").click()
    teacher.sees("From R1 to R2: 2 pupils")
    teacher.press("Confirm the moves")
    teacher.sees("1 of 2 marked as left")
    teacher.page.get_by_label("R2: all 2").check()
    teacher.sees("2 of 2 marked as left")
    teacher.page.get_by_role("checkbox", name="Bo B").uncheck()
    teacher.press("Import 2 pupils")
    teacher.sees("Your pupils are in")
    assert class_of(server, mover) == "R2"
    assert [pupil["id"] for pupil in server.head.list("players/?status=left")] == [leaver["id"]]


def test_moves_are_confirmed_at_once_but_for_a_newcomer(server, device):
    mover, leaver = put(server, "Name,Class\nUma Orr,T1\nVic Orr,T6\n")
    teacher = at_import(device, PHONE)
    upload(teacher, "Name,Class\nUma Orr,T2\nVic Orr,T1\n")
    teacher.sees("From T6 to T1: 1 pupil")
    teacher.page.get_by_role("checkbox", name="Vic Orr").uncheck()
    teacher.press("Confirm the moves")
    teacher.sees("1 pupil will move.")
    assert teacher.fits()
    teacher.press("Import 2 pupils")
    teacher.sees("Your pupils are in")
    assert [class_of(server, pupil) for pupil in (mover, leaver)] == ["T2", "T6"]


def test_a_name_that_stays_among_new_classmates_is_asked_about(server, device):
    put(server, "Name,Class\nWyn Poe,U1\nXia Poe,U1\nYan Poe,U1\n")
    teacher = at_import(device)
    upload(teacher, "Name,Class\nWyn Poe,U1\nZed Poe,U1\nZia Poe,U1\n")
    teacher.sees("In U1, among new classmates: 1 pupil")
    teacher.page.get_by_role("checkbox", name="Wyn Poe").uncheck()
    previews(teacher, "Wyn PoeU1New")


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_whole_school_with_long_names_fits(server, device, size):
    def roster(count):
        long = "Wolfeschlegelsteinhausenbergerdorff" * 2
        rows = (
            f"x{n},Maximiliana {n},{long if n % 9 == 0 else 'Ray'},Y{n // 30},F\n"
            for n in range(count)
        )
        return f"Id,First name,Last name,Class,{long}\n" + "".join(rows)

    put(server, roster(600))
    teacher = at_import(device, size)
    upload(teacher, roster(570))
    teacher.page.get_by_label("Y19: all 30").check()
    teacher.sees("30 of")
    assert teacher.fits()
    teacher.press("Go to the preview")
    expect(teacher.button("Import 570 pupils")).to_be_in_viewport()


def test_choosing_an_encoding_keeps_the_columns_and_shows_the_choice(device):
    teacher = at_import(device)
    upload(teacher, "Dítě,Rod,Třída\nAnička,Kovač,Čáp\n".encode("cp1250"))
    teacher.press("It is a header")
    menu(teacher, "First name").select_option(index=1)
    choose(teacher, "Last name", "B: Rod")
    previews(teacher, "Kova")

    for encoding, name in ("Cyrillic", "Aniиka Kovaи"), ("Central European", "Anička Kovač"):
        choose(teacher, "Text encoding", encoding)
        previews(teacher, name)
        shows(teacher, "Text encoding", encoding)
    shows(teacher, "First name", "A: Dítě")
    shows(teacher, "Last name", "B: Rod")


def test_the_first_child_of_a_file_with_no_header_is_not_lost(device):
    teacher = at_import(device, PHONE)
    upload(teacher, "Mina,Calloway\nOtis,Brennock\n")
    teacher.sees("Is row 1 a header, or a pupil?")
    expect(menu(teacher, "First name")).to_have_count(0)
    teacher.press("It is a pupil")
    shows(teacher, "Header row", "No header")
    choose(teacher, "First name", "A: Mina")
    previews(teacher, "Mina")
    expect(teacher.button("Import 2 pupils")).to_be_visible()


def test_namesakes_are_asked_about_calmly_and_by_name(server, device):
    first, second = put(server, "Name,Class\nKit Moss,V1\nKIT MOSS,V2\n")
    alias = server.head.get(f"players/{second['id']}/")["alias"]
    teacher = at_import(device, PHONE)
    upload(teacher, "Name,Class\nKit Moss,V3\n")
    teacher.sees("please say who is who")
    expect(teacher.page.get_by_role("alert")).to_have_count(0)
    expect(teacher.page.get_by_role("button", name="has left")).to_have_count(0)
    teacher.page.get_by_role("radio", name=f"KIT MOSS ({alias}), now in V2").check()
    teacher.press("Import 1 pupil")
    teacher.sees("Your pupils are in")
    assert [class_of(server, pupil) for pupil in (first, second)] == ["V1", "V3"]


def test_a_move_against_the_rest_comes_first(server, device):
    def roster(most, pair, lone):
        rows = [f"Eda {letter}x,{most}" for letter in "ABCD"]
        return "\n".join(["Name,Class", *rows, f"Fay Ox,{pair}", f"Gus Ox,{lone}"])

    put(server, roster("W1", "W3", "W6"))
    teacher = at_import(device)
    upload(teacher, roster("W2", "W4", "W1"))
    expect(teacher.page.locator("summary")).to_have_text(
        ["From W6 to W1: 1 pupil", "From W3 to W4: 1 pupil", "From W1 to W2: 4 pupils"]
    )
    expect(teacher.page.get_by_text("This goes the other way")).to_have_count(1)


def test_import_comes_into_view_only_after_the_warnings_and_the_first_pupils(device):
    teacher = at_import(device, PHONE)
    upload(teacher, "Name\nZo? Ash\n" + "".join(f"Hal {'b' * n}\n" for n in range(1, 30)))
    teacher.sees("Row 2: Letters of “Zo? Ash” seem to have been lost")
    teacher.sees("the order for the whole school")
    button = teacher.button("Import 30 pupils")
    expect(button).not_to_be_in_viewport()
    first = teacher.page.get_by_role("region", name="Preview").get_by_role("row").nth(1)
    first.evaluate("row => row.scrollIntoView({ block: 'end' })")
    expect(button).not_to_be_in_viewport(ratio=0.01)
    teacher.press("Go to the preview")
    expect(first).to_be_in_viewport()
    counts = teacher.page.locator(".ledger span")
    expect(counts).to_have_text(["30 new", "0 changed", "0 already here"])
    expect(button).to_be_in_viewport()


def test_refusals_name_the_screens_own_controls(device):
    teacher = at_import(device)
    teacher.allow("status of 413")
    twice = [["Name"], ["Al Now"], ["Bo Now"]]
    for content, words in (
        (b"", "The file is empty."),
        (b"%PDF-1.7", "This is a PDF, which cannot be read. Save the list as"),
        ("Class,Year\nZ1,4\n", "Choose one below, as “First name” or “Whole name”."),
        ("Name,Role\nAl Now,Teacher\n", "set “Role (pupil or staff)” to “None”."),
        ("Name,Class\nAl Now,#N/A\n", "Row 2: A spreadsheet has turned the “Class” cell into"),
        ("Id,Name\n71,Al Now\n71,Bo Now\n", "Give each pupil their own ID. See row 2."),
        (workbook({"A": twice, "B": twice}), "“A”: Most of these pupils are on other sheets"),
        ("Name\n" + "Al Now\n" * 20_001, "A roster can hold at most 20,000 pupils."),
    ):
        upload(teacher, content)
        expect(teacher.page.get_by_role("alert")).to_contain_text(words)
