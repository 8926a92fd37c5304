from tournaments.models.competitions import (
    MAX_DIVISIONS,
    MAX_TOURNAMENTS,
    Competition,
    Division,
    DivisionStanding,
    new_key,
)
from tournaments.models.entrants import (
    OUT,
    EnteredBy,
    Entrant,
    EntrantStatus,
    in_draw,
    present_status,
    with_entries,
)
from tournaments.models.rounds import Bye, Replay, Round, RoundStatus, SeatingBatch, Table
from tournaments.models.standings import Standing, placed_in, standings_of
from tournaments.models.tournaments import (
    MAX_ROUNDS,
    MAX_TABLE_SIZE,
    OVER,
    UNDER_WAY,
    Tournament,
    TournamentStatus,
)

__all__ = [
    "MAX_DIVISIONS",
    "MAX_ROUNDS",
    "MAX_TABLE_SIZE",
    "MAX_TOURNAMENTS",
    "OUT",
    "OVER",
    "UNDER_WAY",
    "Bye",
    "Competition",
    "Division",
    "DivisionStanding",
    "EnteredBy",
    "Entrant",
    "EntrantStatus",
    "Replay",
    "Round",
    "RoundStatus",
    "SeatingBatch",
    "Standing",
    "Table",
    "Tournament",
    "TournamentStatus",
    "in_draw",
    "new_key",
    "placed_in",
    "present_status",
    "standings_of",
    "with_entries",
]
