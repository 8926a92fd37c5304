"""Making a tournament, and changing its settings."""

from typing import Any
from uuid import UUID

from django.db import transaction

from games.rules import dump_rules
from mathpro.core.errors import Conflict, Invalid
from mathpro.schools.access import Caller, pick
from mathpro.schools.services import audit
from tournaments.access import may_run, visible_tournaments
from tournaments.formats.registry import FORMATS
from tournaments.models import EnteredBy, Tournament, TournamentStatus
from tournaments.services.entrants import check_size, fit_field
from tournaments.services.locks import clear_break, lock_tournament, save_change
from tournaments.services.seeds import enter_qualifiers
from tournaments.services.standings import blank_standings


@transaction.atomic
def create_tournament(caller: Caller, **settings: Any) -> Tournament:
    tournament = Tournament.objects.create(school_id=caller.school_id, owner_id=caller.id, rules={})
    _apply(caller, tournament, settings)
    audit.record(caller, "tournament.create", tournament.id)
    return tournament


@transaction.atomic
def update_tournament(caller: Caller, tournament_id: UUID, **settings: Any) -> Tournament:
    tournament = lock_tournament(tournament_id)
    if tournament.status == TournamentStatus.DRAFT:
        _apply(caller, tournament, settings)
    elif settings.keys() - {"name"}:
        raise Conflict("Only the name can change once it has started.", code="already_started")
    else:
        tournament.name = settings.get("name", tournament.name)
        save_change(tournament)
    audit.record(caller, "tournament.update", tournament.id, fields=sorted(settings))
    return tournament


def _apply(caller: Caller, tournament: Tournament, settings: dict[str, Any]) -> None:
    plain = dict(settings)
    if rules := plain.get("rules"):
        if rules.turns is None:
            raise Invalid({"rules": ["turns: A tournament's games need a fixed number of turns."]})
        plain["rules"] = dump_rules(rules)
    source = plain.pop("seeded_from", None)
    _set_format(tournament, plain)
    for name, value in plain.items():
        setattr(tournament, name, value)
    if "seeded_from" in settings:
        _set_source(caller, tournament, source)
    if "starts_at" in settings or tournament.held_because:
        clear_break(tournament)
        tournament.next_round_at = tournament.starts_at
    fit_field(tournament)
    if settings.keys() & {"format", "seeded_from"}:
        blank_standings(tournament)
    save_change(tournament)


def _set_format(tournament: Tournament, settings: dict[str, Any]) -> None:
    """Refuse settings that the format would ignore, and drop those that the last one imposed."""
    was, format = tournament.get_format(), FORMATS[settings.get("format", tournament.format)]
    if format.has_fixed_draw and "rounds" in settings:
        raise Invalid({"rounds": ["This format works out its own rounds. Leave this out."]})
    if format.table_size and settings.get("table_size", format.table_size) != format.table_size:
        played = "in pairs" if format.table_size == 2 else f"at tables of {format.table_size}"
        raise Invalid({"table_size": [f"This format is played {played}. Leave this out."]})
    defaults = Tournament()
    if was.has_fixed_draw:
        tournament.rounds = defaults.rounds
    if format is not was:
        tournament.table_size = format.table_size or defaults.table_size


def _set_source(caller: Caller, tournament: Tournament, given: dict[str, Any] | None) -> None:
    tournament.entrants.filter(entered_by=EnteredBy.QUALIFYING).delete()
    tournament.seeded_from = tournament.seeded_top = None
    tournament.awaits_qualifiers = given is not None
    if given is None:
        return
    # A PATCH lets any field be left out, even inside this one.
    if given.keys() != {"tournament", "top"}:
        raise Invalid({"seeded_from": ["Give both `tournament` and `top`."]})
    others = visible_tournaments(caller).exclude(id=tournament.id)
    [source] = pick(others, [given["tournament"]], field="seeded_from")
    if not may_run(caller, source):
        raise Invalid({"seeded_from": ["You can seed only from a tournament that you run."]})
    if source.status == TournamentStatus.CANCELLED:
        raise Invalid({"seeded_from": ["That tournament was cancelled."]})
    check_size(tournament, given["top"], field="seeded_from")
    tournament.seeded_from, tournament.seeded_top = source, given["top"]
    if source.status == TournamentStatus.FINISHED:
        enter_qualifiers(tournament)
