import pytest

from mathpro.core.errors import Refusal
from tests.mathpro.rosters.helpers import HEADER, ROWS, lines, pupils, read, refusal, warnings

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


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_unicode_with_or_without_a_mark(encoding):
    content = lines([HEADER, *ROWS]).encode(encoding)
    assert (pupils(content), warnings(content)) == (ROWS, [])


def test_one_western_name_is_enough():
    for name in WESTERN.split():
        content = listing([name]).encode("cp1252")
        assert (first_names(content), warnings(content)) == ([name], [])


def test_signs_in_ignored_columns_do_not_count():
    assert first_names("Name,Owes\nZoë,£2½\n".encode("cp1252")) == ["Zoë"]


@pytest.mark.parametrize("encoding", FOREIGN)
def test_other_scripts_are_refused_until_the_encoding_is_named(encoding):
    names = FOREIGN[encoding].split()
    for some in [names, *([name] for name in names)]:
        content = listing(some).encode(encoding)
        assert refusal(content).startswith("Row ")
        assert first_names(content, encoding=encoding) == some


@pytest.mark.parametrize(
    ("encoding", "header", "name"),
    [
        ("cp1251", "Имя;Класс", "Ольга"),
        ("koi8_r", "Имя;Класс", "Ольга"),
        ("cp1253", "Όνομα;Τμήμα", "Ζωή"),
        ("cp932", "氏名;クラス", "山田太郎"),
        ("gb18030", "姓名;班级", "张伟"),
        ("cp949", "이름;반", "민준"),
        ("cp1250", "Imię;Klasa", "Małgorzata"),
        ("cp1254", "Ad\u0131;S\u0131n\u0131f", "Ayşe"),
    ],
)
def test_a_header_in_the_language_shows_the_encoding(encoding, header, name):
    assert first_names(f"{header}\n{name};4A\n".encode(encoding)) == [name]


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
        except Refusal:
            continue
        assert [entry.first_name for entry in roster.entries] == some or roster.warnings.kept


def test_a_macintosh_file_is_read():
    assert pupils(lines([HEADER, *ROWS]).encode("mac_roman")) == ROWS


def test_mixed_and_broken_encodings():
    assert "old encoding" in refusal("Name\nZoë\n".encode() + "José\n".encode("cp1252"))
    assert refusal(b"\xef\xbb\xbfName\nSam\nZo\xeb\n").startswith("Row 3: The text is not valid")
    assert "seem to have been lost" in warnings("Name\nZoÃ«\n")[0]
