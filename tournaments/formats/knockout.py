"""The knockout: winners go through, along a bracket that follows from the seeds."""

import random
from collections.abc import Collection, Sequence

from tournaments.formats.base import Format, RoundToPair
from tournaments.formats.pairing.contenders import Contender, Draw, seat_pair
from tournaments.formats.scoring import Row


class Knockout(Format):
    name = "knockout"
    noun = "knockout"
    description = "Winners go through, until one is left."
    tiebreaks = {}
    has_fixed_draw = True
    eliminates = True

    def rounds_for(self, entrants: int) -> int:
        return knockout_rounds(entrants)

    def seed_order(
        self, field: Sequence[Contender], unseeded: Sequence[int], *, seed: str
    ) -> list[int]:
        return draw_lots(field, unseeded, seed=seed)

    def bracket(self, entrants: int) -> list[int]:
        return bracket(entrants)

    def still_in(self, field: Sequence[Contender], *, rounds_played: int) -> set[int]:
        return {each.number for each in field if each.points == rounds_played}

    def pair(self, round: RoundToPair) -> Draw:
        return pair_knockout(
            round.field, round.still_in, round.active, round.number, seed=round.seed
        )

    def break_tie(
        self, tied: Sequence[int], field: Sequence[Contender], active: Collection[int]
    ) -> int | None:
        return go_through(tied, field, active)

    def points(self, row: Row) -> float:
        """The rounds survived."""
        return row.survived + row.byes


def knockout_rounds(entrants: int) -> int:
    return max(1, (entrants - 1).bit_length())


def bracket(entrants: int) -> list[int]:
    """Seeds from 0, top to bottom, so that the best meet last. Those past the field are byes."""
    places = [0]
    for _ in range(knockout_rounds(entrants)):
        places = [each for seed in places for each in (seed, 2 * len(places) - 1 - seed)]
    return places


def pair_knockout(
    field: Sequence[Contender],
    still_in: Collection[int],
    active: Collection[int],
    round: int,
    *,
    seed: str,
) -> Draw:
    """`still_in` came through every earlier round. Some may have withdrawn since."""
    chance = random.Random(seed)
    places, span = bracket(len(field)), 2**round
    draw = Draw()
    for start in range(0, len(places), span):
        tie = sorted(each for each in places[start : start + span] if each in still_in)
        if len(tie) == 2 and all(each in active for each in tie):
            draw.tables.append(seat_pair(*(field[each] for each in chance.sample(tie, 2))))
        elif tie:
            through = go_through(tie, field, active)
            if through is not None:
                draw.byes.append((through, next((e for e in tie if e != through), None)))
    return draw


def go_through(
    tie: Sequence[int], field: Sequence[Contender], active: Collection[int]
) -> int | None:
    """Who goes on when no game decides: whoever is there, then the higher seed."""
    remaining = [each for each in tie if not field[each].withdrawn]
    return min(remaining, key=lambda each: (each not in active, each), default=None)


def draw_lots(field: Sequence[Contender], unseeded: Sequence[int], *, seed: str) -> list[int]:
    """The field in a new seed order, where the unseeded have traded places by lot.

    Classmates meet in the first round only if no further trade would part them.
    """
    chance = random.Random(seed)
    order = list(field)
    for place, number in zip(unseeded, chance.sample(unseeded, len(unseeded)), strict=True):
        order[place] = field[number]
    last = 2 ** knockout_rounds(len(field)) - 1

    def clashes(place: int, contender: Contender) -> bool:
        return last - place < len(order) and contender.is_classmate(order[last - place])

    hopeless = set()
    for place in unseeded:
        mover = order[place]
        if not clashes(place, mover) or mover.classroom in hopeless:
            continue
        for other in unseeded:
            if not (clashes(place, order[other]) or clashes(other, mover) or other == last - place):
                order[place], order[other] = order[other], mover
                break
        else:
            hopeless.add(mover.classroom)
    return [contender.number for contender in order]
