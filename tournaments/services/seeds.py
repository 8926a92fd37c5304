"""Putting a draft's entrants in seed order.

Each order is worked out as rows to store, so that a job can do that without the tournament's lock.
"""

from collections.abc import Sequence
from operator import itemgetter

from mathpro.core import sql
from mathpro.core.errors import Conflict
from tournaments.models import EnteredBy, Entrant, EntrantStatus, Tournament, TournamentStatus
from tournaments.services.results import read_results
from tournaments.services.standings import blank_standings


def enter_qualifiers(tournament: Tournament) -> None:
    """Hold the tournament's lock."""
    with_qualifiers(tournament).run()
    tournament.awaits_qualifiers = False
    blank_standings(tournament)


def with_qualifiers(tournament: Tournament) -> sql.Insert:
    """The top of `seeded_from` as the top seeds, above anyone who is entered already."""
    source = Tournament.objects.get(id=str(tournament.seeded_from_id))
    if source.status != TournamentStatus.FINISHED:
        raise Conflict(
            "The tournament that this one is seeded from has not finished.",
            code="source_not_finished",
        )
    withdrawn = source.entrants.filter(status=EntrantStatus.WITHDRAWN).values("player")
    places = source.standings.filter(player__erased_at=None).exclude(player__in=withdrawn)
    top = places.order_by("position").values_list("player_id", flat=True)[: tournament.seeded_top]
    others = {each.player_id: each for each in tournament.entrants.order_by("seed", "id")}
    qualifiers = [others.pop(id, Entrant(tournament=tournament, player_id=id)) for id in top]
    for entrant in qualifiers:
        entrant.entered_by = EnteredBy.QUALIFYING
    return _in_order([*qualifiers, *others.values()])


def by_lot(tournament: Tournament) -> sql.Insert | None:
    """Nobody chose an order for those entered by the classroom, so the format may choose one."""
    entrants = list(tournament.entrants.order_by("seed", "id"))
    unseeded = [n for n, each in enumerate(entrants) if each.entered_by == EnteredBy.CLASSROOM]
    format = tournament.get_format()
    # Only a fixed draw is laid out by the seeds.
    if unseeded and format.has_fixed_draw:
        order = format.seed_order(
            read_results(tournament).field(), unseeded, seed=tournament.draw_seed
        )
        return _in_order([entrants[number] for number in order])
    return None


def _in_order(entrants: Sequence[Entrant]) -> sql.Insert:
    rows = [vars(entrant) | {"seed": seed} for seed, entrant in enumerate(entrants, start=1)]
    # In the order of the index that finds them, they are written faster.
    rows.sort(key=itemgetter("player_id"))
    changes = "seed = excluded.seed, entered_by = excluded.entered_by"
    return sql.Insert(
        Entrant, rows, on_conflict=f"(tournament_id, player_id) DO UPDATE SET {changes}"
    )
