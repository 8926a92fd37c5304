"""What staff do to a tournament."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games.rules import dump_rules
from mathpro.core import jobs
from mathpro.core.errors import Conflict, Invalid
from mathpro.schools import access, audit
from mathpro.schools.caller import Caller
from tournaments.models import MAX_ENTRANTS, Entrant, Tournament, TournamentStatus
from tournaments.services.locking import lock_tournament


@transaction.atomic
def create_tournament(caller: Caller, **settings: Any) -> Tournament:
    tournament = Tournament(school_id=caller.school_id, owner_id=caller.id)
    _apply(tournament, settings)
    audit.record(caller, "tournament.create", tournament.id)
    return tournament


@transaction.atomic
def update_tournament(caller: Caller, tournament_id: UUID, **settings: Any) -> Tournament:
    tournament = lock_tournament(tournament_id)
    if tournament.status != TournamentStatus.DRAFT and settings.keys() - {"name"}:
        raise Conflict("Only the name can change once it has started.", code="already_started")
    _apply(tournament, settings)
    audit.record(caller, "tournament.update", tournament.id, fields=sorted(settings))
    return tournament


def _apply(tournament: Tournament, settings: dict[str, Any]) -> None:
    if rules := settings.get("rules"):
        if rules.turns is None:
            raise Invalid({"rules": ["turns: A tournament's games need a fixed number of turns."]})
        settings = settings | {"rules": dump_rules(rules)}
    for name, value in settings.items():
        setattr(tournament, name, value)
    tournament.save()


@transaction.atomic
def enter_players(
    caller: Caller,
    tournament_id: UUID,
    *,
    players: Sequence[UUID] = (),
    classrooms: Sequence[UUID] = (),
) -> dict[str, int]:
    tournament = lock_tournament(tournament_id)
    if tournament.status in (TournamentStatus.FINISHED, TournamentStatus.CANCELLED):
        raise Conflict("This tournament is over.", code="tournament_over")
    allowed = access.visible_players(caller)
    access.pick(allowed.only("id"), players, field="players")
    rooms = access.pick(access.classrooms(caller), classrooms, field="classrooms")
    in_rooms = allowed.filter(classroom__in=rooms).values_list("id", flat=True)
    entered = set(tournament.entrants.values_list("player_id", flat=True))
    new = [id for id in dict.fromkeys([*players, *in_rooms]) if id not in entered]
    if len(entered) + len(new) > MAX_ENTRANTS:
        raise Invalid({"players": [f"A tournament has at most {MAX_ENTRANTS:,} entrants."]})
    Entrant.objects.bulk_create(
        [Entrant(tournament=tournament, player_id=id) for id in new], batch_size=1000
    )
    if new:
        audit.record(caller, "tournament.enter", tournament.id, added=len(new))
    return {"added": len(new), "entrants": len(entered) + len(new)}


@transaction.atomic
def start_tournament(caller: Caller, tournament_id: UUID) -> Tournament:
    tournament = lock_tournament(tournament_id)
    if tournament.status == TournamentStatus.DRAFT:
        fewest = min(2, tournament.table_size)
        if tournament.entrants.count() < fewest:
            raise Conflict(f"Enter at least {fewest} first.", code="too_few_entrants")
        tournament.status = TournamentStatus.RUNNING
        tournament.next_round_at = timezone.now()
        tournament.save()
        audit.record(caller, "tournament.start", tournament.id)
        jobs.enqueue("tournaments.tasks.advance_tournament", str(tournament.id))
    return tournament
