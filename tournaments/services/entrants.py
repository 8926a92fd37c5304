"""Who is in a tournament, and whether they are here."""

import random
from collections.abc import Collection, Sequence
from uuid import UUID

from django.db import transaction
from django.db.models import F, Max, QuerySet

from mathpro.core import sql, timekeeper
from mathpro.core.errors import Conflict, Forbidden, Invalid, NotFound
from mathpro.schools import access
from mathpro.schools.access import Caller
from mathpro.schools.services import audit
from tournaments.access import may_run, visible_entrants
from tournaments.formats.base import MAX_ENTRANTS
from tournaments.formats.registry import FORMATS
from tournaments.models import OVER, EnteredBy, Entrant, EntrantStatus, Tournament, TournamentStatus
from tournaments.serializers.entrants import EnteredShape
from tournaments.services.locks import (
    begin_break,
    lock_tournament,
    refuse_if_over,
    save_change,
    wake,
)
from tournaments.services.standings import add_to_standings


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
    refuse_if_over(tournament)
    allowed = access.enrolled_players(caller)
    access.pick(allowed.only("id"), players, field="players")
    rooms = access.pick(access.classrooms(caller), classrooms, field="classrooms")
    in_rooms = sorted(allowed.filter(classroom__in=rooms).values_list("id", flat=True))
    random.Random(tournament.draw_seed).shuffle(in_rooms)
    entered = set(tournament.entrants.values_list("player_id", flat=True))
    new = [id for id in dict.fromkeys([*players, *in_rooms]) if id not in entered]
    if new:
        _add(tournament, new, named=set(players))
        audit.record(caller, "tournament.enter", tournament.id, added=len(new))
    return EnteredShape(added=len(new), entrants=len(entered) + len(new))


def _add(tournament: Tournament, new: Sequence[UUID], *, named: set[UUID]) -> None:
    is_late = tournament.status != TournamentStatus.DRAFT
    if is_late and tournament.get_format().has_fixed_draw:
        others = " and ".join(each.noun for each in FORMATS.values() if not each.has_fixed_draw)
        raise Conflict(
            f"The draw has been made. Only {others} tournaments take late entrants.",
            code="already_started",
        )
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
    tournament.needs_recount |= is_late
    _try_again_if_held(tournament)
    save_change(tournament)
    wake(tournament.id)


def fit_field(tournament: Tournament, *, field: str = "format") -> None:
    """Refuse a field too large for the format, and work out the rounds of a fixed draw."""
    count = tournament.entrants.count()
    check_size(tournament, count, field=field)
    tournament.rounds = tournament.get_format().rounds_for(count) or tournament.rounds


def check_size(tournament: Tournament, entrants: int, *, field: str) -> None:
    format = tournament.get_format()
    if entrants > MAX_ENTRANTS:
        raise Invalid({field: [f"A tournament has at most {MAX_ENTRANTS:,} entrants."]})
    if entrants > format.max_entrants:
        raise Invalid({field: [f"A {format.noun} has at most {format.max_entrants} entrants."]})


def not_withdrawn(tournament: Tournament) -> QuerySet[Entrant]:
    return tournament.entrants.filter(player__left_at=None).exclude(status=EntrantStatus.WITHDRAWN)


@transaction.atomic
def set_status(caller: Caller, tournament_id: UUID, player_id: UUID, *, status: str) -> Entrant:
    """The new status applies from the next round. A game in progress goes on."""
    tournament = lock_tournament(tournament_id)
    entrant = _entrant_to_change(caller, tournament, player_id)
    is_coming_back = status == EntrantStatus.ACTIVE and entrant.status != EntrantStatus.WITHDRAWN
    if caller.is_player and not is_coming_back:
        raise Forbidden("You can only say that you are back. Ask your teacher for anything else.")
    refuse_if_over(tournament)
    if entrant.player.erased_at and status != EntrantStatus.WITHDRAWN:
        raise Conflict("This pupil has been erased, and cannot play again.", code="player_erased")
    if entrant.player.left_at and status != EntrantStatus.WITHDRAWN:
        raise Conflict("This pupil has left the school. Bring them back first.", code="player_left")
    changed = entrant.status != status
    entrant.status, entrant.status_set_at = status, timekeeper.now()
    entrant.save()
    if changed:
        was_held = _try_again_if_held(tournament)
        save_change(tournament, announce=was_held)
        audit.record(caller, "entrant.status", tournament.id, player=str(player_id), status=status)
    return entrant


def withdraw_leavers(caller: Caller, player_ids: Collection[UUID]) -> None:
    """Take them out of every unfinished tournament. Each stays locked, so none ends meanwhile."""
    entries = Entrant.objects.filter(player__in=sql.ids(player_ids))
    entries = entries.exclude(status=EntrantStatus.WITHDRAWN)
    unfinished = Tournament.objects.filter(school_id=caller.school_id).exclude(status__in=OVER)
    entered = unfinished.filter(id__in=entries.values("tournament")).order_by("id")
    for tournament in entered.select_for_update(no_key=True):
        own = entries.filter(tournament=tournament)
        status = EntrantStatus.WITHDRAWN.value
        changes = [
            (tournament.id, {"player": str(id), "status": status})
            for id in own.values_list("player_id", flat=True)
        ]
        own.update(status=status, status_set_at=timekeeper.now())
        was_held = _try_again_if_held(tournament)
        save_change(tournament, announce=was_held)
        audit.record_each(caller, "entrant.status", changes)


@transaction.atomic
def remove_entrant(caller: Caller, tournament_id: UUID, player_id: UUID) -> None:
    caller.require_staff()
    tournament = lock_tournament(tournament_id)
    entrant = _entrant_to_change(caller, tournament, player_id)
    if tournament.status != TournamentStatus.DRAFT:
        raise Conflict(
            "Only a draft's entrants can be removed. Mark this one withdrawn instead.",
            code="already_started",
        )
    entrant.delete()
    tournament.entrants.filter(seed__gt=entrant.seed).update(seed=F("seed") - 1)
    tournament.standings.filter(player_id=player_id).delete()
    fit_field(tournament)
    save_change(tournament)
    audit.record(caller, "entrant.remove", tournament.id, player=str(player_id))


def _entrant_to_change(caller: Caller, tournament: Tournament, player_id: UUID) -> Entrant:
    entrant = visible_entrants(caller, tournament).filter(player_id=player_id).first()
    if entrant is None:
        raise NotFound
    if not (
        may_run(caller, tournament) or access.own_players(caller).filter(id=player_id).exists()
    ):
        raise Forbidden("In someone else's tournament you can change only your own pupils.")
    return entrant


def _try_again_if_held(tournament: Tournament) -> bool:
    """Retry a round that was held, and say whether it was.

    A break comes first, so that the first two pupils back do not start it without the rest.
    """
    if not tournament.held_because:
        return False
    begin_break(tournament)
    wake(tournament.id)
    return True
