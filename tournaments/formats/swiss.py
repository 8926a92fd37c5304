"""The Swiss format: those with like points meet, paired by weighted matching."""

import random
from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import combinations

from tournaments.formats.base import CannotStart, Format, RoundToPair
from tournaments.formats.pairing.contenders import Contender, Draw, seat_pair, strains_seats
from tournaments.formats.pairing.lookahead import pair_with_foresight
from tournaments.formats.pairing.matching import Pair, cheapest_pairs
from tournaments.formats.scoring import SCORE, Row, Tiebreak

# Each fault outweighs any number of the faults below it.
REMATCH = 10**22
STRAINED_SEATS = 10**18
NEWCOMER_SITS_OUT = 10**17
POINTS_APART = 10**9
CLASSMATES = 10**5

# Matching takes cubic time, so a larger field is matched a stretch of the standings at a time.
# Such a field has over twice as many entrants as there can be rounds, and so has no dead ends.
MATCHED_WHOLE = 128
STRETCH = 24
CARRIED_PAIRS = 4
WIDEST_PAIRS = 128

Match = tuple[Contender, Contender]


def _opponents_points(row: Row, rows: Sequence[Row]) -> list[float]:
    """A bye is an imagined opponent, who has done just as well as the entrant."""
    return [(row if other is None else rows[other]).points for _, other, _ in row.against]


class Swiss(Format):
    name = "swiss"
    noun = "Swiss"
    description = "Pairs with like results meet. A win is a point."
    tiebreaks = {"buchholz": Tiebreak(_opponents_points), "score": SCORE}

    def check_start(self, *, entrants: int, rounds: int) -> None:
        if rounds >= entrants:
            raise CannotStart(
                "too_many_rounds",
                f"With {entrants} entrants each has only {entrants - 1} opponents, too few for "
                f"{rounds} rounds. Set fewer rounds, or enter more pupils.",
            )

    def pair(self, round: RoundToPair) -> Draw:
        return pair_swiss(round.present, later_rounds=round.later_rounds, seed=round.seed)

    def points(self, row: Row) -> float:
        return sum(each.share for each in row.against)


def pair_swiss(active: Sequence[Contender], *, later_rounds: int, seed: str) -> Draw:
    chance = random.Random(seed)
    field = sorted(_mix_classrooms(active, chance), key=lambda each: -each.points)
    if len(field) <= MATCHED_WHOLE:
        matches, bye = _match_whole(field, later_rounds, chance)
    else:
        bye = min(reversed(field), key=_claim_to_play) if len(field) % 2 else None
        matches = _match_in_stretches([each for each in field if each is not bye])
    matches.sort(key=lambda match: -match[0].points - match[1].points)
    tables = [seat_pair(*match) for match in matches]
    return Draw(tables, [(bye.number, None)] if bye else [])


def _mix_classrooms(active: Sequence[Contender], chance: random.Random) -> list[Contender]:
    """A random order in which each classroom is spread evenly among those on the same points."""
    groups: dict[tuple[float, Hashable], list[Contender]] = defaultdict(list)
    for contender in chance.sample(active, len(active)):
        groups[contender.points, contender.classroom].append(contender)
    place = {
        contender: (index + chance.random()) / len(group)
        for group in groups.values()
        for index, contender in enumerate(group)
    }
    return sorted(place, key=place.__getitem__)


def _claim_to_play(contender: Contender) -> tuple[int, bool, float]:
    """The entrant for whom this is least gets the bye."""
    return contender.byes, not contender.seats, contender.points


def _cost(one: Contender, other: Contender) -> int:
    cost = abs(one.lean + other.lean)
    if one.points != other.points:
        cost += POINTS_APART * int(2 * (one.points - other.points)) ** 2
    if one.is_classmate(other):
        cost += CLASSMATES
    if cost and strains_seats(one.lean, other.lean):
        cost += STRAINED_SEATS
    return cost + REMATCH * one.met.get(other.number, 0)


def _costs(field: Sequence[Contender]) -> dict[Pair, int]:
    return {(a, b): _cost(one, other) for (a, one), (b, other) in combinations(enumerate(field), 2)}


def _match_whole(
    field: Sequence[Contender], later_rounds: int, chance: random.Random
) -> tuple[list[Match], Contender | None]:
    """The bye is one more opponent, below everyone, whom only those with fewest byes may meet."""
    if not field:
        return [], None
    bye = len(field)
    costs = _costs(field)
    unplayed = {pair for pair, cost in costs.items() if cost < REMATCH}
    leans: list[int | None] = [each.lean for each in field]
    if len(field) % 2:
        leans.append(None)
        fewest = min(each.byes for each in field)
        due = [index for index, each in enumerate(field) if each.byes == fewest]
        for index in due:
            above_last = int(2 * (field[index].points - field[-1].points)) + 1
            is_new = not field[index].seats
            costs[index, bye] = POINTS_APART * above_last**2 + NEWCOMER_SITS_OUT * is_new
        # Once those who are due a bye have had it, anyone may.
        may_sit_out = due if len(due) > later_rounds else range(len(field))
        unplayed |= {(index, bye) for index in may_sit_out}
    pairs = pair_with_foresight(costs, unplayed, leans, later_rounds, chance)
    pairs = pairs or cheapest_pairs(len(leans), costs) or []
    matches = [(field[a], field[b]) for a, b in pairs if b != bye]
    return matches, next((field[a] for a, b in pairs if b == bye), None)


def _match(field: Sequence[Contender]) -> list[Match]:
    return [(field[a], field[b]) for a, b in cheapest_pairs(len(field), _costs(field)) or []]


def _match_in_stretches(field: Sequence[Contender]) -> list[Match]:
    """Match a large field a stretch of the standings at a time.

    A poor pair is carried into the next stretch. A rematch or strained seats gets a wider search.
    """
    matches: list[Match] = []
    carried: list[Match] = []
    for start in range(0, len(field), STRETCH):
        found = _match([*_members(carried), *field[start : start + STRETCH]])
        carried = [match for match in found if _cost(*match) >= CLASSMATES][-CARRIED_PAIRS:]
        matches += [match for match in found if match not in carried]
    matches += carried
    matches.sort(key=lambda match: -match[0].points - match[1].points)
    index = 0
    while index < len(matches):
        index = _mend(matches, index)
    return matches


def _mend(matches: list[Match], index: int) -> int:
    """Match ever more neighbours afresh until no grave fault is left. Gives where to look next."""
    near, width = slice(index, index + 1), STRETCH
    while any(_cost(*match) >= STRAINED_SEATS for match in matches[near]):
        start = max(0, min(index - width // 2, len(matches) - width))
        near = slice(start, start + width)
        matches[near] = _match(_members(matches[near]))
        if width == WIDEST_PAIRS:
            break
        width = min(2 * width, WIDEST_PAIRS)
    return near.stop


def _members(matches: Sequence[Match]) -> list[Contender]:
    return [contender for match in matches for contender in match]
