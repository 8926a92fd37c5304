"""ClimbUp and Rummy Up as immutable state machines. A move gives a new position or an error."""

from games.rules.base import Rules
from games.rules.climbup import ClimbUp, judge_roll
from games.rules.engine import (
    RULES_VERSION,
    Step,
    keep_options,
    legal_actions,
    play,
    replay,
    start,
)
from games.rules.errors import IllegalMove, InvalidRules
from games.rules.melds import find_options, is_meldable, split_melds
from games.rules.pieces import Die, Faces
from games.rules.registry import dump_rules, parse_rules
from games.rules.rummyup import RummyUp
from games.rules.state import Action, Offer, Outcome, Play, Seat, State, Turn, ranks

__all__ = [
    "RULES_VERSION",
    "Action",
    "ClimbUp",
    "Die",
    "Faces",
    "IllegalMove",
    "InvalidRules",
    "Offer",
    "Outcome",
    "Play",
    "Rules",
    "RummyUp",
    "Seat",
    "State",
    "Step",
    "Turn",
    "dump_rules",
    "find_options",
    "is_meldable",
    "judge_roll",
    "keep_options",
    "legal_actions",
    "parse_rules",
    "play",
    "ranks",
    "replay",
    "split_melds",
    "start",
]
