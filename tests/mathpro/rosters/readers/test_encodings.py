import pytest

from mathpro.rosters.readers.entries import BadRoster
from tests.mathpro.rosters.helpers import HEADER, ROWS, pupils, read, refusal, warnings
from tests.support.roster_files import lines

WESTERN = """Zoë Müller José Peña Siobhán François Chloé Éloïse Søren Åsa Bjørn Jääskeläinen Weiß
    João Conceição Simões Niccolò Ó O\u2019Neill MÜLLER McÉvoy Lætitia Cœur Benoît Íñigo Núñez
    Šimon Maëlle Jérôme Hélène Mª Gal·la Öztürk Çelik Brontë Nguyên"""
FOREIGN = {
    "cp1251": "Иван Ян Ольга Юля Ия Пётр",
    "koi8_r": "Иван Ян Ольга",
    "cp866": "Иван Ян Ольга Юля",
    "cp1253": "Νίκος Ζωή Άννα",
    "cp1255": "דן שרה נועה",
    "cp1256": "علي نور محمد",
    "cp874": "สมชาย มานี",
    "cp932": "山田 太郎 さくら 花子 ケン 鈴木 翔 蓮 葵 陽菜 大輝 結衣 佐藤 高橋",
    "gb18030": "王 张伟 李娜 刘洋 陈静",
    "cp950": "王 陳 林 志明 淑芬 家豪 怡君 俊傑 雅婷",
    "cp949": "김 민준 서연 지우",
}


def listing(names):
    return "First name,Class\n" + "".join(f"{name},4A\n" for name in names)


def first_names(content, **options):
    return [entry.first_name for entry in read(content, **options).entries]


def doubt(content):
    """The refusal, or else the warnings."""
    try:
        return " ".join(warnings(content))
    except BadRoster:
        return refusal(content)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-8-sig"])
def test_unicode_with_or_without_a_mark(encoding):
    content = lines([HEADER, *ROWS]).encode(encoding)
    assert (pupils(content), warnings(content)) == (ROWS, [])


def test_unicode_wins_over_the_code_page():
    # Left to itself, the detector prefers a code page for some short texts.
    for name in [*WESTERN.split(), *" ".join(FOREIGN.values()).split()]:
        for content in (f"{name}\n", listing([name])):
            assert (first_names(content), warnings(content)) == ([name], [])
            assert first_names(content, encoding="cp1251") == [name]


def test_windows_1252_is_assumed_with_one_warning():
    content = lines([HEADER, *ROWS]).encode("cp1252")
    assert pupils(content) == ROWS
    assert warnings(content) == [
        'Row 2: The file was read as cp1252. Are "Zoë Müller" and the other names spelt right? '
        'If not: Save the file as "CSV UTF-8" or .xlsx, or name its `encoding`.'
    ]


def test_one_western_name_is_right_or_questioned():
    for name in WESTERN.split():
        content = listing([name]).encode("cp1252")
        assert "`encoding`" in doubt(content)
        assert first_names(content, encoding="windows-1252") == [name]
        assert warnings(content, encoding="windows-1252") == []


def test_kovac_is_not_turned_into_another_name_in_silence():
    content = "First name,Last name\nSam,Lee\nIvan,Kovač\n".encode("cp1250")
    [warning] = warnings(content)
    assert warning.startswith('Row 3: The file was read as cp1252. Are "Ivan Kovaè"')
    assert pupils(content, encoding="windows-1250")[1][2] == "Kovač"


def test_signs_in_ignored_columns_do_not_count():
    assert first_names("Name,Owes\nZoë,£2½\n".encode("cp1252")) == ["Zoë"]
    assert first_names(b"Id,Class,Name,Owes\n1,4A,Sam,\xa32\x81\n") == ["Sam"]


@pytest.mark.parametrize("encoding", FOREIGN)
def test_other_scripts_are_questioned_until_the_encoding_is_named(encoding):
    names = FOREIGN[encoding].split()
    for some in [names, *([name] for name in names)]:
        content = listing(some).encode(encoding)
        assert doubt(content).startswith("Row ")
        assert "encoding" in doubt(content)
        assert first_names(content, encoding=encoding) == some


@pytest.mark.parametrize("encoding", ["cp1251", "cp1253", "cp1256", "cp932", "gb18030", "cp949"])
def test_a_class_in_another_script_is_read_and_one_name_is_shown(encoding):
    names = FOREIGN[encoding].split() * 10
    roster = read(listing(names).encode(encoding))
    assert [entry.first_name for entry in roster.entries] == names
    [warning] = roster.warnings.notices()
    assert warning.params == {"encoding": encoding, "name": names[0]}


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("mac_roman", "Zoë José Müller Peña Siobhán"),
        ("cp850", "Zoë José Müller Peña Siobhán"),
        ("cp1250", "Łukasz Małgorzata Zieliński Wiśniewski Dvořák Jiří Petrović Němec Gergő"),
        ("cp1254", "Ayşe Erdoğan Y\u0131lmaz İpek"),
    ],
)
def test_other_latin_encodings_are_never_garbled_in_silence(encoding, names):
    for some in [names.split(), *([name] for name in names.split())]:
        try:
            roster = read(listing(some).encode(encoding))
        except BadRoster:
            continue
        assert [entry.first_name for entry in roster.entries] == some or roster.warnings.kept


def test_a_macintosh_file_is_read_once_its_encoding_is_named():
    content = lines([HEADER, *ROWS]).encode("mac_roman")
    assert "`encoding`" in doubt(content)
    assert pupils(content, encoding="macintosh") == ROWS


def test_mixed_and_broken_encodings():
    assert "`encoding`" in doubt("Name\nZoë\n".encode() + "José\n".encode("cp1252"))
    assert refusal(b"\xef\xbb\xbfName\nSam\nZo\xeb\n").startswith('Row 3: The name "Zo\ufffd" has')
    assert "not a text file" in refusal(bytes(range(256)) * 8)
    assert "seem to have been lost" in warnings("Name\nZo?\n")[0]


def test_the_name_to_check_is_quoted_in_the_lists_own_order():
    content = "氏名,クラス\n森川 花子,3-1\n山田 太郎,3-1\nさとう ゆうき,3-2\n".encode("cp932")
    [warning] = warnings(content)
    assert 'cp932. Are "森川 花子"' in warning
