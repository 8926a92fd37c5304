"""Entering pupils by hand, and taking them out of a draft."""

import random
from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.db.models import F, Max

from mathpro.core import sql
from mathpro.core.errors import Conflict, Forbidden, NotFound
from mathpro.schools import access
from mathpro.schools.access import Caller
from mathpro.schools.services import audit
from tournaments.access import may_run, require_entries_open, visible_entrants
from tournaments.formats.base import MAX_ENTRANTS
from tournaments.models import EnteredBy, Entrant, Tournament, TournamentStatus, in_draw
from tournaments.serializers.entrants import EnteredShape
from tournaments.services.locks import (
    lock_tournament,
    refuse_if_over,
    save_change,
    try_again_if_held,
    wake,
)
from tournaments.services.sizes import check_size, count_rounds, fit_field
from tournaments.services.standings import add_to_standings, blank_standings
from tournaments.streams.events import announce_entries


@transaction.atomic
def enter_players(
    caller: Caller,
    tournament_id: UUID,
    *,
    players: Sequence[UUID] = (),
    classrooms: Sequence[UUID] = (),
) -> EnteredShape:
    """Named players are seeded in the order given, and a classroom's pupils by lot."""
    tournament = lock_tournament(tournament_id)
    require_entries_open(caller, tournament)
    refuse_if_over(tournament)
    allowed = access.enrolled_players(caller)
    access.pick(allowed.only("id"), players, field="players")
    rooms = access.pick(access.classrooms(caller), classrooms, field="classrooms")
    in_rooms = sorted(allowed.filter(classroom__in=rooms).values_list("id", flat=True))
    random.Random(tournament.draw_seed).shuffle(in_rooms)
    entered = set(tournament.entrants.values_list("player_id", flat=True))
    new = [id for id in dict.fromkeys([*players, *in_rooms]) if id not in entered]
    if len(entered) + len(new) > MAX_ENTRANTS:
        check_size(tournament, len(entered) + len(new), field="players")
    if new:
        _add(tournament, new, named=set(players))
        audit.record(caller, "tournament.enter", tournament.id, added=len(new))
    return EnteredShape(added=len(new), entrants=len(entered) + len(new))


def _add(tournament: Tournament, new: Sequence[UUID], *, named: set[UUID]) -> None:
    refuse_late_entry(tournament)
    last_seed = tournament.entrants.aggregate(last=Max("seed"))["last"] or 0
    Entrant.objects.bulk_create(
        [
            Entrant(
                tournament=tournament,
                player_id=id,
                seed=seed,
                entered_by=EnteredBy.NAME if id in named else EnteredBy.CLASSROOM,
            )
            for seed, id in enumerate(new, start=last_seed + 1)
        ],
        batch_size=1000,
    )
    fit_field(tournament, field="players")
    add_to_standings(tournament, new)
    tournament.needs_recount |= tournament.status != TournamentStatus.DRAFT
    try_again_if_held(tournament)
    save_change(tournament)
    announce_entries(tournament.id, new)
    wake(tournament.id)


def refuse_late_entry(tournament: Tournament) -> None:
    format = tournament.get_format()
    if tournament.status != TournamentStatus.DRAFT and format.has_fixed_draw:
        raise Conflict(
            f"The draw has been made, and a {format.noun} takes no late entrants.",
            code="already_started",
        )


@transaction.atomic
def remove_entrant(caller: Caller, tournament_id: UUID, player_id: UUID) -> None:
    caller.require_staff()
    tournament = lock_tournament(tournament_id)
    entrant = visible_entrants(caller, tournament).filter(player_id=player_id).first()
    if entrant is None:
        raise NotFound
    require_own_pupils(caller, tournament, [player_id])
    require_entries_open(caller, tournament)
    if tournament.status != TournamentStatus.DRAFT:
        raise Conflict(
            "Only a draft's entrants can be removed. Mark this one withdrawn instead.",
            code="already_started",
        )
    entrant.delete()
    tournament.entrants.filter(seed__gt=entrant.seed).update(seed=F("seed") - 1)
    if tournament.is_final or tournament.takes_division:
        tournament.left_out = sorted({*tournament.left_out, str(player_id)})
    blank_standings(tournament)
    count_rounds(tournament, in_draw(tournament).count())
    try_again_if_held(tournament)
    save_change(tournament)
    announce_entries(tournament.id, [player_id])
    audit.record(caller, "entrant.remove", tournament.id, player=str(player_id))


def require_own_pupils(caller: Caller, tournament: Tournament, players: Sequence[UUID]) -> None:
    if not may_run(caller, tournament):
        own = access.own_players(caller).filter(id__in=sql.ids(players))
        if own.count() != len(set(players)):
            raise Forbidden("In someone else's tournament you can change only your own pupils.")
