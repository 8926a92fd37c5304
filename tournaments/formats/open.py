"""The open format: the points format at tables of one, with no rounds to wait for."""

from tournaments.formats.points import Points
from tournaments.formats.scoring import BEST_GAME


class Open(Points):
    name = "open"
    noun = "open"
    description = "Each pupil plays alone, whenever they can, until it closes. Scores add up."
    tiebreaks = {"best_game": BEST_GAME}
    table_size = 1
    is_self_paced = True
