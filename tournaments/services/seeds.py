"""Putting a draft's entrants in seed order.

Each order is worked out first and saved afterwards, so that a job needs the tournament's lock only
for the saving.
"""

from collections.abc import Mapping
from operator import itemgetter
from uuid import UUID

from django.db import connection

from mathpro.core import sql
from mathpro.core.errors import Conflict
from tournaments.models import EnteredBy, Entrant, EntrantStatus, Tournament, TournamentStatus
from tournaments.services.results import read_results
from tournaments.services.standings import blank_standings


class Seeds:
    """New seeds for entrants who are stored already, by the entrant's id."""

    def __init__(self, seeds: Mapping[int, int]) -> None:
        self._pairs = ", ".join(f"({id:d}, {seed:d})" for id, seed in sorted(seeds.items()))

    def save(self) -> None:
        """One pass along the table. `bulk_update` or an upsert would hold the lock far longer."""
        if self._pairs:
            with connection.cursor() as cursor:
                cursor.execute(
                    f"UPDATE {Entrant._meta.db_table} SET seed = given.column2 "
                    f"FROM (VALUES {self._pairs}) AS given WHERE id = given.column1"
                )


class Qualifiers:
    """The top of `seeded_from` as the top seeds, above anyone who is entered already.

    With `at_most`, only so many are added. Unless that `is_all` of them, work them out again.
    """

    def __init__(self, tournament: Tournament, *, at_most: int | None = None) -> None:
        self._tournament = tournament
        top = _top_of_source(tournament)
        self._count = len(top)
        entered = dict(tournament.entrants.order_by("seed", "id").values_list("player_id", "id"))
        seeds = {id: seed for seed, id in enumerate(dict.fromkeys([*top, *entered]), start=1)}
        entry = {"tournament_id": tournament.id, "entered_by": EnteredBy.QUALIFYING.value}
        new = [entry | {"player_id": id, "seed": seeds[id]} for id in top if id not in entered]
        # In the order of the indexes that find them, they are written faster.
        new.sort(key=itemgetter("player_id"))
        self.is_all = at_most is None or len(new) <= at_most
        self._new = sql.Insert(Entrant, new[:at_most])
        self._seeds = Seeds({id: seeds[player_id] for player_id, id in entered.items()})

    def save(self) -> None:
        self._new.run()
        if self.is_all:
            self._seeds.save()
            top = self._tournament.entrants.filter(seed__lte=self._count)
            top.exclude(entered_by=EnteredBy.QUALIFYING).update(entered_by=EnteredBy.QUALIFYING)


def enter_qualifiers(tournament: Tournament) -> None:
    """Hold the tournament's lock."""
    Qualifiers(tournament).save()
    tournament.awaits_qualifiers = False
    blank_standings(tournament)


def _top_of_source(tournament: Tournament) -> list[UUID]:
    source = Tournament.objects.get(id=str(tournament.seeded_from_id))
    if source.status != TournamentStatus.FINISHED:
        raise Conflict(
            "The tournament that this one is seeded from has not finished.",
            code="source_not_finished",
        )
    withdrawn = source.entrants.filter(status=EntrantStatus.WITHDRAWN).values("player")
    places = source.standings.filter(player__left_at=None).exclude(player__in=withdrawn)
    in_order = places.order_by("position").values_list("player_id", flat=True)
    return list(in_order[: tournament.seeded_top])


def by_lot(tournament: Tournament) -> Seeds | None:
    """Nobody chose an order for those entered by the classroom, so the format may choose one."""
    entrants = list(tournament.entrants.order_by("seed", "id").values_list("id", "entered_by"))
    unseeded = [n for n, (_, by) in enumerate(entrants) if by == EnteredBy.CLASSROOM]
    format = tournament.get_format()
    # Only a fixed draw is laid out by the seeds.
    if unseeded and format.has_fixed_draw:
        order = format.seed_order(
            read_results(tournament).field(), unseeded, seed=tournament.draw_seed
        )
        return Seeds({entrants[number][0]: seed for seed, number in enumerate(order, start=1)})
    return None
