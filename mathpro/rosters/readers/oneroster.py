"""OneRoster 1.1 and 1.2, and Microsoft School Data Sync 2.1: a zip of linked CSV files."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from itertools import chain
from typing import IO, NamedTuple

from mathpro.rosters.readers import cells, encodings, headers, text
from mathpro.rosters.readers.archives import Archive
from mathpro.rosters.readers.entries import (
    MAX_BYTES,
    MAX_PUPILS,
    BadColumns,
    BadRoster,
    Entry,
    OverLimit,
    Place,
    Roster,
    quote,
    too_many_pupils,
)

MAX_CLASSES = 100_000
MAX_CELL = 256
_USER_COLUMNS = {
    "first_name": ("givenname",),
    "last_name": ("familyname",),
    # The sourcedId comes last, as it is an internal key that the school's other exports lack.
    "student_id": ("identifier", "usernumber", "sourcedid"),
    "year": ("grades", "grade"),
    "classroom_name": (),
}
_GONE = ("tobedeleted", "inactive")
_HOMEROOM = re.compile(r"\b(home ?room|hr|registration|tutor group)\b", re.IGNORECASE)
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")

Record = dict[str, str]


class _Class(NamedTuple):
    title: str
    is_homeroom: bool
    grade: str


def read_bundle(archive: Archive, columns: Mapping[str, str], encoding: str) -> Roster:
    """Read the active pupils and their classes. `columns` refers to the headers of users.csv."""
    if columns.get("name"):
        raise BadColumns("A OneRoster zip has first_name and last_name, but no name.")
    return _Bundle(archive, columns, encoding).read()


class _Bundle:
    def __init__(self, archive: Archive, columns: Mapping[str, str], encoding: str) -> None:
        self.archive, self.columns, self.encoding = archive, columns, encoding
        # The code page, if one had to be assumed for any of the files.
        self.assumed = ""
        self.roster = Roster()
        self.headers: dict[str, str] = {}
        self.today = datetime.now(UTC).date().isoformat()

    def read(self) -> Roster:
        pupils = self._pupils()
        for id, classes in self._enrolments(pupils).items():
            self._place(pupils[id], classes)
        if self.assumed:
            encodings.warn_of_assumption(self.roster, self.assumed)
        return self.roster

    def _pupils(self) -> dict[str, Entry]:
        roles = self._roles()
        sources = dict(_USER_COLUMNS)
        for field, header in self.columns.items():
            sources[field] = (headers.key(header),) if header else ()
        needed = ["sourcedId", *filter(None, self.columns.values())]
        needed += [] if "first_name" in self.columns else ["givenName"]
        needed += ["role"] if roles is None else []
        pupils: dict[str, Entry] = {}
        used = {"sourcedid", "role", "status", "enableduser", *chain(*sources.values())}
        for place, user in self._records("users.csv", needed, used):
            id = user["sourcedid"]
            if not (_is_pupil(user) or id in (roles or ())):
                continue
            if _is_gone(user) or user.get("enableduser", "").lower() == "false":
                self.roster.warnings.add(place, "This was left out, as the pupil is not active.")
                continue
            if not id or id in pupils:
                raise BadRoster("The sourcedId is missing, or is on an earlier row too.", place)
            found = {
                field: cells.clean(
                    next(filter(None, map(user.get, sources[field])), ""), field, place
                )
                for field in _USER_COLUMNS
            }
            year = found["year"] or cells.clean((roles or {}).get(id, ""), "year", place)
            pupils[id] = Entry(
                place,
                found["first_name"],
                found["last_name"],
                student_id=found["student_id"],
                classroom=found["classroom_name"],
                year=_year(year),
            )
            cells.add_pupil(self.roster, pupils[id])
        ignored = [header for key, header in self.headers.items() if key and key not in used]
        self.roster.ignored_columns = dict.fromkeys(ignored)
        return pupils

    def _roles(self) -> dict[str, str] | None:
        """The grade of each pupil, from the versions that have a roles.csv."""
        if not self.archive.find("roles.csv"):
            return None
        grades: dict[str, str] = {}
        for _, role in self._records("roles.csv", ["userSourcedId", "role"], {"grade", "status"}):
            if _is_pupil(role) and not _is_gone(role):
                id = role["usersourcedid"]
                grades[id] = role.get("grade") or grades.get(id, "")
                if len(grades) > 2 * MAX_PUPILS:
                    raise too_many_pupils()
        return grades

    def _classes(self) -> dict[str, _Class | None]:
        """The classes by their sourcedId, with None for one that has been deleted."""
        classes: dict[str, _Class | None] = {}
        also = {"classtype", "grades", "status"}
        for _, row in self._records("classes.csv", ["sourcedId", "title"], also):
            kind = row.get("classtype", "").lower()
            is_homeroom = kind == "homeroom" if kind else bool(_HOMEROOM.search(row["title"]))
            found = _Class(row["title"], is_homeroom, row.get("grades", ""))
            classes[row["sourcedid"]] = None if _is_gone(row) else found
            if len(classes) > MAX_CLASSES:
                raise OverLimit(f"A roster can have at most {MAX_CLASSES:,} classes.")
        return classes

    def _enrolments(self, pupils: dict[str, Entry]) -> dict[str, list[_Class]]:
        """Up to two candidates for each pupil's class. Homerooms win, then current enrolments."""
        if not (self.archive.find("classes.csv") and self.archive.find("enrollments.csv")):
            message = "The zip lacks classes.csv or enrollments.csv, so it puts nobody in a class."
            self.roster.warnings.add(Place(), message)
            return {}
        classes = self._classes()
        best: dict[str, tuple[bool, bool]] = {}
        chosen: dict[str, list[_Class]] = defaultdict(list)
        needed = ["classSourcedId", "userSourcedId"]
        for place, row in self._records("enrollments.csv", needed, {"status", "enddate"}):
            id = row["usersourcedid"]
            if id not in pupils or _is_gone(row):
                continue
            if row["classsourcedid"] not in classes:
                cause = f"classes.csv has no class {quote(row['classsourcedid'])}."
                self.roster.warnings.add(place, f"This was left out, as {cause}")
            elif found := classes[row["classsourcedid"]]:
                end = row.get("enddate", "")
                claim = found.is_homeroom, not (_ISO_DATE.match(end) and end[:10] <= self.today)
                if claim > best.setdefault(id, claim):
                    best[id], chosen[id] = claim, []
                titles = [other.title for other in chosen[id]]
                if claim == best[id] and len(titles) < 2 and found.title not in titles:
                    chosen[id].append(found)
        if any(is_homeroom for is_homeroom, _ in best.values()):
            # If the school has homerooms, a pupil who is only in the choir gets no class.
            return {id: chosen[id] if id in best and best[id][0] else [] for id in pupils}
        return {id: chosen[id] for id in pupils}

    def _place(self, entry: Entry, classes: list[_Class]) -> None:
        if "classroom_name" in self.columns:
            return
        if len(classes) == 1:
            entry.classroom = cells.clean(classes[0].title, "classroom_name", entry.place)
            if not entry.year and "," not in classes[0].grade and "year" not in self.columns:
                entry.year = _year(cells.clean(classes[0].grade, "year", entry.place))
        elif classes and classes[0].is_homeroom:
            both = " and ".join(quote(found.title) for found in classes)
            raise BadRoster(f"The pupil is in two homerooms, {both}. Keep one.", entry.place)
        else:
            self.roster.warnings.add(entry.place, "The zip gives this pupil no homeroom.")

    def _records(
        self, filename: str, needed: list[str], also: set[str]
    ) -> Iterator[tuple[Place, Record]]:
        """Each row's `needed` columns, and those of `also` that exist, by `headers.key`."""
        with self._open(filename) as stream:
            try:
                first = stream.readline(text.MAX_ROW_LENGTH)
                stream.seek(0)
                rows = text.rows(stream, max(",;\t", key=first.count), filename)
                number, header = next(rows, (1, []))
                keys = [headers.key(cell[: headers.MAX_HEADER]) for cell in header]
                self.headers = {key: cell.strip() for key, cell in zip(keys, header, strict=True)}
                for name in needed:
                    if headers.key(name) not in keys:
                        raise BadRoster(
                            f"There is no column {quote(name)}.", Place(number, filename)
                        )
                asked = also.union(map(headers.key, needed))
                wanted = {key: at for at, key in enumerate(keys) if key in asked}
                for number, row in rows:
                    place = Place(number, filename)
                    if len(row) != len(keys):
                        if any(row[len(keys) :]):
                            raise BadRoster("This has more cells than the header.", place)
                        row += [""] * (len(keys) - len(row))
                    yield place, {key: row[at][:MAX_CELL].strip() for key, at in wanted.items()}
            except UnicodeError:
                raise BadRoster("The text is not valid UTF-8.", Place(None, filename)) from None

    def _open(self, filename: str) -> IO[str]:
        """The standard says UTF-8, but a small file may have been through a spreadsheet since."""
        path = self.archive.find(filename) or ""
        if self.archive.size(path) > MAX_BYTES:
            return io.TextIOWrapper(self.archive.open(path), "utf-8-sig", newline="")
        content, assumed = encodings.decode(self.archive.read(path), self.encoding)
        self.assumed = self.assumed or assumed
        return io.StringIO(content, newline="")


def _is_pupil(record: Record) -> bool:
    return record.get("role", "").lower() == "student"


def _is_gone(record: Record) -> bool:
    return record.get("status", "").lower() in _GONE


def _year(grade: str) -> str:
    """The standard writes year 4 as 04."""
    return grade[1] if re.fullmatch(r"0\d", grade) else grade
