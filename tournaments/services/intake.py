"""The entrants that a draft takes by rule: a final's qualifiers, or a division's pupils.

They are always brought up to date at the start. A final also follows each change to its source.
"""

import random
from operator import itemgetter
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet

from mathpro.core import sql
from mathpro.schools.models import Player
from tournaments.models import Division, EnteredBy, Entrant, Tournament, TournamentStatus, in_draw
from tournaments.services.locks import save_change, try_again_if_held
from tournaments.services.qualifiers import find_qualifiers
from tournaments.services.seeds import Seeds
from tournaments.services.sizes import count_rounds
from tournaments.services.standings import blank_standings
from tournaments.streams.events import announce_entries

ENTRIES_PER_LOCK = 4000
BY_RULE = (EnteredBy.QUALIFYING, EnteredBy.DIVISION)


class Intake:
    """Worked out without the lock, and saved under it. Whoever stays keeps their status.

    With `in_batches`, a save adds only so many. Work it out again until it has no changes.
    """

    def __init__(self, draft: Tournament, *, in_batches: bool = False) -> None:
        by = EnteredBy.QUALIFYING if draft.is_final else EnteredBy.DIVISION
        found = find_qualifiers(draft) if draft.is_final else _division_by_lot(draft)
        self.is_awaited = found is None
        columns = "player_id", "id", "seed", "entered_by"
        entered = {
            row[0]: row[1:] for row in draft.entrants.order_by("seed", "id").values_list(*columns)
        }
        by_rule = [id for id, (*_, how) in entered.items() if how in BY_RULE]
        by_hand = [id for id, (*_, how) in entered.items() if how not in BY_RULE]
        left_out = set(map(UUID, draft.left_out))
        wanted = by_rule if found is None else [id for id in found if id not in left_out]
        order = dict.fromkeys([*wanted, *by_hand] if draft.is_final else [*by_hand, *wanted])
        seeds = {id: seed for seed, id in enumerate(order, start=1)}

        self.dropped = [id for id in by_rule if id not in seeds]
        self._chosen = set(wanted).intersection(by_hand) if draft.is_final else set()
        entry = {"tournament_id": draft.id, "entered_by": by.value}
        new: list[dict[str, Any]] = [
            entry | {"player_id": id, "seed": seeds[id]} for id in wanted if id not in entered
        ]
        # In the order of the indexes that find them, they are written faster.
        new.sort(key=itemgetter("player_id"))
        batch = new[: ENTRIES_PER_LOCK if in_batches else None]
        self._new, self._added = sql.Insert(Entrant, batch), [row["player_id"] for row in batch]
        moved = {
            row: seeds[id] for id, (row, seed, _) in entered.items() if seeds.get(id, seed) != seed
        }
        self._seeds = Seeds(moved)
        self.has_changes = (
            bool(new or moved or self.dropped) or self.is_awaited != draft.awaits_qualifiers
        )

    def save(self, draft: Tournament) -> None:
        """Hold the draft's lock, and save it afterwards."""
        draft.entrants.filter(player__in=sql.ids(self.dropped)).delete()
        self._new.run()
        self._seeds.save()
        # A qualifier who was entered with their class must not draw lots for their place.
        draft.entrants.filter(player__in=sql.ids(self._chosen)).update(entered_by=EnteredBy.NAME)
        draft.awaits_qualifiers = self.is_awaited
        count_rounds(draft, in_draw(draft).count())
        blank_standings(draft)
        announce_entries(draft.id, [*self.dropped, *self._added])


def pupils_of(division: Division, school_id: UUID) -> list[UUID]:
    in_division = Q(classroom__year__in=division.years) | Q(classroom__in=division.classrooms)
    enrolled = Player.objects.filter(in_division, school_id=school_id, left_at=None)
    return sorted(enrolled.values_list("id", flat=True))


def _division_by_lot(draft: Tournament) -> list[UUID]:
    assert draft.division
    pupils = pupils_of(draft.division, draft.school_id)
    random.Random(draft.draw_seed).shuffle(pupils)
    return pupils


def update_finals(tournament_id: UUID | None, competition_id: UUID | None) -> None:
    """Once this commits, have the finals that draw on either of these follow the standings.

    Each has a transaction of its own, since tournaments may be locked together only in order of id.
    """
    sources = Q(seeded_from__in=[tournament_id]) | Q(qualify_from__in=[competition_id])
    drafts = Tournament.objects.filter(sources, status=TournamentStatus.DRAFT)

    def update() -> None:
        for id in drafts.values_list("id", flat=True):
            _follow(drafts.filter(id=id))

    transaction.on_commit(update, robust=True)


def _follow(draft: QuerySet[Tournament]) -> None:
    while (seen := draft.first()) and (intake := Intake(seen, in_batches=True)).has_changes:
        with transaction.atomic():
            if final := draft.filter(revision=seen.revision).select_for_update(no_key=True).first():
                final.qualifiers_changed |= bool(intake.dropped)
                intake.save(final)
                try_again_if_held(final)
                save_change(final)
