"""Tells what kind of file this is by its content, and reads it. Exports' names often mislead."""

import re
from collections.abc import Mapping

from mathpro.rosters.readers import encodings, oneroster, repeats, sheets, text, workbooks
from mathpro.rosters.readers.archives import Archive
from mathpro.rosters.readers.entries import (
    MAX_BYTES,
    TOO_MANY_BYTES,
    BadRoster,
    OverLimit,
    Roster,
    quote,
)

SAVE_AS = 'Save the list as .xlsx or "CSV UTF-8", and send that.'
_UNREAD_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old Office file (.xls or .doc), or a workbook with a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "a word processor's document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a gzip archive",
    b"7z\xbc\xaf": "a 7-Zip archive",
    b"Rar!": "a RAR archive",
}
_LIST_ENDINGS = (".csv", ".tsv", ".txt", ".text")
# A spreadsheet turns the class "4-1" into a date, and the class "4 A" into a time.
_DATE_OR_TIME = re.compile(
    r"\d\d?-(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|\d\d?:00(:00)? [AP]M"
    r"|\d\d?[/.]\d\d?[/.]\d{4}"
)


def read_roster(
    data: bytes,
    *,
    columns: Mapping[str, str] | None = None,
    classroom: str = "",
    encoding: str = "",
) -> Roster:
    """Read the pupils in a file. `columns` maps a field to a header, or to "" to leave it out."""
    if len(data) > MAX_BYTES:
        raise OverLimit(TOO_MANY_BYTES)
    for start, kind in _UNREAD_KINDS.items():
        if data.startswith(start):
            raise BadRoster(f"This is {kind}, which cannot be read. {SAVE_AS}")
    is_zip = data.startswith((b"PK\x03\x04", b"PK\x05\x06"))
    roster = (_read_zip if is_zip else _read_text)(data, columns or {}, encoding)
    if not roster.entries:
        raise BadRoster("The file lists no pupils.")
    _fill_classrooms(roster, classroom)
    repeats.drop_repeats(roster)
    _warn_of_odd_classrooms(roster)
    return roster


def _read_text(data: bytes, columns: Mapping[str, str], encoding: str) -> Roster:
    content, assumed = encodings.decode(data, encoding)
    if content.lstrip().startswith("<"):
        raise BadRoster(f"This is a web page or XML, which cannot be read. {SAVE_AS}")
    roster = sheets.read_sheets([text.as_sheet(content, columns)], columns)
    if assumed:
        encodings.warn_of_assumption(roster, assumed, content)
    return roster


def _read_zip(data: bytes, columns: Mapping[str, str], encoding: str) -> Roster:
    archive = Archive(data)
    if archive.find("workbook.xml"):
        return sheets.read_sheets(workbooks.sheets(archive), columns)
    if archive.find("users.csv"):
        return oneroster.read_bundle(archive, columns, encoding)
    lists = [path for path in archive.members if path.endswith(_LIST_ENDINGS)]
    # Clever's bundle, and the first version of Microsoft's, keep the pupils in one file.
    path = archive.find("students.csv") or archive.find("student.csv")
    if path := path or (lists[0] if len(lists) == 1 else None):
        if archive.size(path) > MAX_BYTES:
            raise OverLimit(TOO_MANY_BYTES)
        return _read_text(archive.read(path), columns, encoding)
    raise BadRoster(
        f"This is neither an .xlsx workbook nor a OneRoster zip with a users.csv. {SAVE_AS}"
    )


def _fill_classrooms(roster: Roster, classroom: str) -> None:
    """Give rows with no class their heading's. The typed `classroom` overrides a lone heading."""
    unplaced = [entry for entry in roster.entries if not entry.classroom]
    use_headings = not classroom or len({entry.heading for entry in unplaced}) > 1
    for entry in unplaced:
        entry.classroom = (entry.heading if use_headings else "") or classroom


def _warn_of_odd_classrooms(roster: Roster) -> None:
    first_in = {entry.classroom: entry for entry in reversed(roster.entries)}
    if "" in first_in and len(first_in) > 1:
        # Merged cells, once saved as text, keep the class on the first of their rows only.
        count = sum(not entry.classroom for entry in roster.entries)
        message = f"The class is blank here, and on {count:,} of the {len(roster.entries):,} rows."
        roster.warnings.add(first_in[""].place, message)
    for name, entry in first_in.items():
        if _DATE_OR_TIME.fullmatch(name):
            message = f"A spreadsheet seems to have turned this class into {quote(name)}."
            roster.warnings.add(entry.place, message)
