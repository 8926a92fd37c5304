"""Bringing the school's pupils in line with a roster that has been read."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from django.db import transaction

from mathpro.core import timekeeper
from mathpro.rosters.readers.entries import (
    BadRoster,
    Entry,
    Namesakes,
    Roster,
    quote,
)
from mathpro.rosters.readers.files import read_roster
from mathpro.rosters.services.classrooms import Classes
from mathpro.rosters.services.matches import Known, match
from mathpro.rosters.services.refusals import as_refusals
from mathpro.schools import access
from mathpro.schools.access import Caller
from mathpro.schools.models import Player
from mathpro.schools.services import audit
from mathpro.schools.services.players import add_players
from mathpro.schools.services.schools import lock_school


@dataclass(slots=True)
class Line:
    """An entry and its player, who is changed in memory only."""

    entry: Entry
    player: Player
    is_new: bool
    # The old value of each field that changes.
    previous: dict[str, str]

    @property
    def change(self) -> Literal["created", "updated", "unchanged"]:
        return "created" if self.is_new else "updated" if self.previous else "unchanged"


def import_roster(
    caller: Caller,
    data: bytes,
    *,
    columns: Mapping[str, str] | None = None,
    classroom: str = "",
    encoding: str = "",
    namesakes: Namesakes | None = None,
    dry_run: bool = False,
) -> "Plan":
    """Apply all of an uploaded file or none of it, and return what changed or would change."""
    with as_refusals():
        roster = read_roster(data, columns=columns, classroom=classroom, encoding=encoding)
        if dry_run:
            return Plan(caller, roster, namesakes)
        with transaction.atomic():
            # Matching comes after the lock, so that a second import sees the first one's pupils.
            lock_school(caller.school_id)
            plan = Plan(caller, roster, namesakes)
            plan.save()
        return plan


class Plan:
    """Every change that a roster calls for. Nothing is written until `save`."""

    def __init__(self, caller: Caller, roster: Roster, namesakes: Namesakes | None) -> None:
        self.caller, self.roster = caller, roster
        self.classes = classes = Classes(caller)
        classes.respell(roster.entries)
        pupils = self._pupils()
        known = [Known(p.name, p.student_id, classes.name_of(p.classroom_id)) for p in pupils]
        self._refuse_others_ids({pupil.student_id for pupil in known})
        matches = match(roster.entries, known, roster.warnings, namesakes)
        self.lines = [
            self._add(entry) if at is None else self._change(entry, pupils[at])
            for entry, at in zip(roster.entries, matches, strict=True)
        ]
        self.new = [line.player for line in self.lines if line.is_new]
        self.changed = [line.player for line in self.lines if line.previous]
        self._set_years(pupils)
        self.counts = {"created": 0, "updated": 0, "unchanged": 0}
        for line in self.lines:
            self.counts[line.change] += 1

    def _pupils(self) -> list[Player]:
        pupils = access.own_players(self.caller).filter(bot__isnull=True)
        # A dry run holds no lock, so a class may have been added since the classes were read.
        return [
            pupil
            for pupil in pupils.order_by("created_at", "student_id", "id")
            if pupil.classroom_id is None or pupil.classroom_id in self.classes.by_id
        ]

    def _refuse_others_ids(self, own: set[str]) -> None:
        """Refuse an id that a bot or another teacher's pupil holds, without naming the pupil."""
        in_school = Player.objects.filter(school_id=self.caller.school_id).exclude(student_id="")
        others = set(in_school.values_list("student_id", flat=True)) - own
        for entry in self.roster.entries:
            if entry.student_id in others:
                fix = "A bot has it." if self.caller.is_organiser else "Ask your organiser."
                cause = f"You cannot use the id {quote(entry.student_id)}. {fix}"
                raise BadRoster(cause, entry.place)

    def _add(self, entry: Entry) -> Line:
        classes = self.classes
        named = classes.by_name.get(entry.classroom)
        player = Player(
            first_name=entry.first_name,
            last_name=entry.last_name,
            student_id=entry.student_id,
            classroom_id=named.id if named else classes.for_new_pupil(entry),
        )
        return Line(entry, player, True, {})

    def _change(self, entry: Entry, player: Player) -> Line:
        """Copy the entry to the player, keeping any field that the file leaves blank."""
        wanted = {}
        # A reader's guess at where the first name ends must not undo what is known.
        if not (entry.guessed_split and entry.name == player.name):
            wanted["first_name"] = entry.first_name
            if entry.last_name or entry.first_name.casefold() == player.name.casefold():
                wanted["last_name"] = entry.last_name
        # Of 123 and 00123, the longer is the one that no spreadsheet has damaged.
        if len(entry.student_id) > len(player.student_id):
            wanted["student_id"] = entry.student_id
        previous = {}
        for field, value in wanted.items():
            if value != getattr(player, field):
                previous[field] = getattr(player, field)
                setattr(player, field, value)
        old_class = self.classes.name_of(player.classroom_id)
        if entry.classroom and entry.classroom != old_class:
            previous["classroom_name"] = old_class
            player.classroom_id = self.classes.by_name[entry.classroom].id
        return Line(entry, player, False, previous)

    def _set_years(self, pupils: list[Player]) -> None:
        classes = self.classes
        before = {id: classroom.year for id, classroom in classes.by_id.items()}
        classes.set_years(
            [(line.entry, line.player.classroom_id) for line in self.lines],
            Counter(player.classroom_id for player in pupils + self.new),
            self.roster.warnings,
        )
        for line in self.lines:
            id = line.player.classroom_id
            if id and id in classes.regraded and line.change == "unchanged":
                line.previous["year"] = before[id]

    def save(self) -> None:
        self.classes.save()
        # This is an upsert, because bulk_update builds a CASE for each row and is ten times slower.
        Player.objects.bulk_create(
            self.changed,
            batch_size=1000,
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=["first_name", "last_name", "student_id", "classroom"],
        )
        if self.new:
            # Namesakes are matched in the order that they were listed, so it must be kept.
            now = timekeeper.now()
            for at, player in enumerate(self.new):
                player.created_at = now + timedelta(microseconds=at)
            add_players(self.caller.school_id, self.new)
        if self.counts["created"] or self.counts["updated"]:
            added = len(self.classes.added)
            audit.record(self.caller, "roster.import", None, classrooms=added, pupils=self.counts)
