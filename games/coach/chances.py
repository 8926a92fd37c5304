"""The exact odds of the next roll."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from games.coach.climbup.turn import throw_at
from games.coach.rummyup import codes, graph
from games.coach.values import turn_of
from games.rules import ClimbUp, Faces, State, keep_options


class Chances(NamedTuple):
    """`bust` leaves out wipe-outs."""

    bust: Fraction
    wipe_out: Fraction
    hot_dice: Fraction


@dataclass(frozen=True, slots=True)
class Odds:
    """While a keep is due, `roll` is None and `options` has the roll that would follow each."""

    roll: Chances | None
    take_over: Chances | None = None
    options: Mapping[tuple[int, ...], Chances] = field(default_factory=dict)


def odds(state: State) -> Odds:
    """The odds for the seat to move."""
    turn = turn_of(state)
    if isinstance(state.rules, ClimbUp):
        throw = throw_at(state.rules, state.seats[turn.seat].score)
        return Odds(Chances(throw.bust, throw.wipe_out, Fraction(0)))
    if turn.rolled:
        options = {
            dice: _rolling_beside({**turn.kept, **{die: turn.rolled[die] for die in dice}})
            for dice in keep_options(state)
        }
        return Odds(None, options=options)
    take_over = _rolling_beside(turn.offer.kept) if turn.offer else None
    return Odds(_rolling_beside(turn.kept), take_over)


def _rolling_beside(kept: Faces) -> Chances:
    bust, hot_dice = graph.bust_and_hot_dice({} if len(kept) == codes.DICE else kept)
    return Chances(bust, Fraction(0), hot_dice)
