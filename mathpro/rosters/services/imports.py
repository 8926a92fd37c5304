"""Bringing the school's pupils in line with a roster that has been read."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from mathpro.rosters.readers.entries import BadRoster, Entry, Roster, quote
from mathpro.rosters.services.classrooms import Classes
from mathpro.rosters.services.matches import Known, Namesakes, match
from mathpro.schools import access
from mathpro.schools.access import Caller
from mathpro.schools.models import Player
from mathpro.schools.services import audit
from mathpro.schools.services.players import add_players
from mathpro.schools.services.schools import lock_school

CREATED, UPDATED, UNCHANGED = CHANGES = ("created", "updated", "unchanged")


@dataclass(slots=True)
class _Line:
    """An entry and its player, who is changed in memory only."""

    entry: Entry
    player: Player
    is_new: bool
    # The old value of each field that changes.
    previous: dict[str, str]

    @property
    def change(self) -> str:
        return CREATED if self.is_new else UPDATED if self.previous else UNCHANGED


def import_roster(
    caller: Caller, roster: Roster, *, dry_run: bool = False, namesakes: Namesakes | None = None
) -> dict[str, Any]:
    """Apply all of a roster or none of it, and report what changed or would change."""
    if dry_run:
        return _Plan(caller, roster, namesakes).report(dry_run=True)
    with transaction.atomic():
        # Matching comes after the lock, so that a second import sees the first one's pupils.
        lock_school(caller.school_id)
        plan = _Plan(caller, roster, namesakes)
        plan.save()
    return plan.report(dry_run=False)


class _Plan:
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
        self.counts = dict.fromkeys(CHANGES, 0) | Counter(x.change for x in self.lines)

    def _pupils(self) -> list[Player]:
        pupils = access.own_players(self.caller).filter(bot__isnull=True)
        # A dry run holds no lock, so a class may have been added since the classes were read.
        return [
            pupil
            for pupil in pupils.order_by("created_at", "student_id", "id")
            if pupil.classroom_id is None or pupil.classroom_id in self.classes.by_id
        ]

    def _refuse_others_ids(self, own: set[str]) -> None:
        """A bot or another class's pupil may hold the id. The refusal does not say who."""
        in_school = Player.objects.filter(school_id=self.caller.school_id).exclude(student_id="")
        others = set(in_school.values_list("student_id", flat=True)) - own
        for entry in self.roster.entries:
            if entry.student_id in others:
                fix = "A bot has it." if self.caller.is_organiser else "Ask your organiser."
                cause = f"You cannot use the id {quote(entry.student_id)}. {fix}"
                raise BadRoster(cause, entry.place)

    def _add(self, entry: Entry) -> _Line:
        classes = self.classes
        named = classes.by_name.get(entry.classroom)
        player = Player(
            first_name=entry.first_name,
            last_name=entry.last_name,
            student_id=entry.student_id,
            classroom_id=named.id if named else classes.for_new_pupil(entry),
        )
        return _Line(entry, player, True, {})

    def _change(self, entry: Entry, player: Player) -> _Line:
        """What the file leaves blank stays as it is."""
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
        return _Line(entry, player, False, previous)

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
            if id and id in classes.regraded and line.change == UNCHANGED:
                line.previous["year"] = before[id]

    def save(self) -> None:
        self.classes.save()
        # An upsert, as bulk_update's CASE for each row costs ten times as much.
        Player.objects.bulk_create(
            self.changed,
            batch_size=1000,
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=["first_name", "last_name", "student_id", "classroom"],
        )
        if self.new:
            # Namesakes are matched in the order that they were listed, so it must be kept.
            now = timezone.now()
            for at, player in enumerate(self.new):
                player.created_at = now + timedelta(microseconds=at)
            add_players(self.caller.school_id, self.new)
        if self.counts[CREATED] or self.counts[UPDATED]:
            added = len(self.classes.added)
            audit.record(self.caller, "roster.import", None, classrooms=added, pupils=self.counts)

    def report(self, *, dry_run: bool) -> dict[str, Any]:
        return {
            **self.counts,
            "dry_run": dry_run,
            "players": [self._show(line, dry_run) for line in self.lines],
            "new_classrooms": [classroom.name for classroom in self.classes.added.values()],
            "warnings": [
                {"row": place.row, "sheet": place.sheet, "message": message}
                for place, message in self.roster.warnings
            ],
            "ignored_columns": list(self.roster.ignored_columns),
        }

    def _show(self, line: _Line, dry_run: bool) -> dict[str, Any]:
        player = line.player
        classroom = self.classes.by_id[player.classroom_id] if player.classroom_id else None
        return {
            "id": None if dry_run and line.is_new else player.id,
            "first_name": player.first_name,
            "last_name": player.last_name,
            "student_id": player.student_id,
            "classroom_name": classroom.name if classroom else "",
            "year": line.entry.year or (classroom.year if classroom else ""),
            "change": line.change,
            "previous": line.previous,
            "row": line.entry.place.row,
            "sheet": line.entry.place.sheet,
        }
