"""Putting a draft's entrants in seed order.

Each order is worked out first and saved afterwards, so that a job needs the tournament's lock only
for the saving.
"""

from collections.abc import Mapping

from django.db import connection

from tournaments.models import EnteredBy, Entrant, Tournament, in_draw
from tournaments.services.results import read_results

_UNSEEDED = (EnteredBy.CLASSROOM, EnteredBy.DIVISION)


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


def by_lot(tournament: Tournament) -> Seeds | None:
    """Nobody chose an order for those entered by the class, so the format may choose one."""
    format = tournament.get_format()
    # Only a fixed draw is laid out by the seeds.
    if not format.has_fixed_draw:
        return None
    entrants = list(in_draw(tournament).values_list("id", "entered_by", "seed"))
    unseeded = [n for n, (_, by, _) in enumerate(entrants) if by in _UNSEEDED]
    field = read_results(tournament).field() if unseeded else []
    # Someone may have left between the two reads. The order that they were entered in will do.
    if len(field) != len(entrants):
        return None
    order = format.seed_order(field, unseeded, seed=tournament.draw_seed)
    return Seeds({entrants[number][0]: entrants[place][2] for place, number in enumerate(order)})
