"""Reads a list of names that has one name on each line and no header."""

import re

from mathpro.rosters.readers import cells, headers, names, titles
from mathpro.rosters.readers.entries import BadRoster, Entry, Place, Roster
from mathpro.rosters.readers.rows import Sheet

MAX_WORDS = 8
_BULLET = re.compile(r"(\d{1,5}[.)] ?|\d{1,3} |[-*\u2022\u2013] )(?=\D)")
_NOT_IN_A_NAME = re.compile(r"[<>{}\[\]=@|\\/;:!$%^&+~]|\d{2}[-.]\d{2}|(^| )\d{4}")
_GAP = re.compile(" {3,}")
_ADD_HEADER = (
    'Put a header such as "First name, Last name, Class" above the pupils, '
    "or name the file's own headers in `columns`."
)


def read_list(sheet: Sheet, roster: Roster) -> None:
    heading = ""
    is_first = True
    for number, row in sheet.rows:
        place = Place(number, sheet.name)
        filled = [cell for cell in row if cell.strip()]
        line = titles.line_of(filled)
        if announced := titles.class_heading(line) or titles.bare_class(line):
            heading = announced
            continue
        if titles.is_note(line) or titles.is_title(line):
            roster.warnings.add(place, "This was left out, as a title or a note.")
            continue
        if titles.is_adult(line):
            roster.warnings.add(place, "This was left out, as it seems to name a teacher.")
            continue
        if len(filled) == 2 and filled[0].strip(" .").isdecimal() and len(filled[0]) < 4:
            del filled[0]
        text = cells.clean(filled[0], "name", place)
        if len(filled) > 1 or len(_GAP.findall(filled[0].strip())) > 1:
            raise BadRoster(f"No header says which column holds the names. {_ADD_HEADER}", place)
        if bullet := _BULLET.match(text):
            text = text[bullet.end() :]
        is_other_header = is_first and (
            headers.is_about_others(text) or headers.find_layout([text], {})
        )
        if is_other_header or _NOT_IN_A_NAME.search(text) or text.count(" ") >= MAX_WORDS:
            raise BadRoster(f"This is neither a pupil's name nor a header. {_ADD_HEADER}", place)
        first, last, guessed = names.split(text)
        cells.add_pupil(roster, Entry(place, first, last, heading=heading, guessed_split=guessed))
        is_first = False
