"""Keeping a small field out of dead ends.

Six entrants can play three rounds that leave two triangles of games, which no fourth round can
pair. So when opponents run short, a round is taken only if the rest can be seen to follow it.
"""

import heapq
import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from tournaments.formats.pairing.contenders import strains_seats
from tournaments.formats.pairing.matching import Pair, cheapest_pairs

# These bound the search by steps rather than time, so that a draw is the same on any machine.
CANDIDATE_PAIRS = 120
SPARE_STEPS = 30
TRIES_AT_EACH_ROUND = 3

Leans = Sequence[int | None]
"""Each entrant's `Contender.lean`. None stands for the bye, or for a lean that does not matter."""


def pair_with_foresight(
    costs: Mapping[Pair, int], unplayed: set[Pair], leans: Leans, later: int, chance: random.Random
) -> list[Pair] | None:
    """The cheapest round found that leaves `later` more, or as many as opponents allow.

    None if any round will do, or none does.
    """
    count = len(leans)
    opponents = Counter(entrant for pair in unplayed for entrant in pair)
    fewest = min(opponents[entrant] for entrant in range(count))
    later = min(later, fewest - 1)
    # While each has half the field left to meet there is always a pairing (Dirac's theorem).
    if later < 1 or fewest - later >= count // 2:
        return None
    fresh = {pair: cost for pair, cost in costs.items() if pair in unplayed}
    candidates = _cheapest_first(count, fresh)
    seen: list[list[Pair]] = []
    for pairs in islice(candidates, max(3, 2 * CANDIDATE_PAIRS // count)):
        seen.append(pairs)
        if _leads_on(pairs, unplayed, leans, later, chance):
            return pairs
    # No round keeps the seats even. Uneven seats are better than a rematch, so ignore them.
    any_seats = [None] * count
    for pairs in seen:
        if _leads_on(pairs, unplayed, any_seats, later, chance):
            return pairs
    for _ in range(TRIES_AT_EACH_ROUND):
        rounds = _Search(later + 1, chance).rounds(unplayed, any_seats, later + 1) or []
        if allowed := [pairs for pairs in rounds if all(pair in fresh for pair in pairs)]:
            return min(allowed, key=lambda pairs: sum(fresh[pair] for pair in pairs))
    return None


def _cheapest_first(count: int, costs: Mapping[Pair, int]) -> Iterator[list[Pair]]:
    """Pairings in order of cost, each branching into those that lack one of its pairs (Murty)."""
    waiting: list[tuple[int, list[Pair], int, Mapping[Pair, int]]] = []

    def offer(allowed: Mapping[Pair, int]) -> None:
        if pairs := cheapest_pairs(count, allowed):
            heapq.heappush(waiting, (sum(costs[p] for p in pairs), pairs, id(allowed), allowed))

    offer(costs)
    while waiting:
        _, pairs, _, allowed = heapq.heappop(waiting)
        yield pairs
        for pair in pairs:
            offer({each: cost for each, cost in allowed.items() if each != pair})
            allowed = {
                each: cost
                for each, cost in allowed.items()
                if each == pair or not (each[0] in pair or each[1] in pair)
            }


def _leads_on(
    pairs: list[Pair], unplayed: set[Pair], leans: Leans, later: int, chance: random.Random
) -> bool:
    if any(_strains(leans, pair) for pair in pairs):
        return False
    rest = _Search(later, chance).rounds(unplayed - set(pairs), _after(leans, pairs), later)
    return rest is not None


class _Search:
    """A depth-first search through random rounds, which gives up after a number of steps."""

    def __init__(self, rounds: int, chance: random.Random) -> None:
        self.steps = rounds + SPARE_STEPS
        self.chance = chance

    def rounds(self, unplayed: set[Pair], leans: Leans, wanted: int) -> list[list[Pair]] | None:
        if wanted == 0:
            return []
        allowed = [pair for pair in sorted(unplayed) if not _strains(leans, pair)]
        tried = []
        for _ in range(TRIES_AT_EACH_ROUND):
            if self.steps == 0:
                break
            self.steps -= 1
            pairs = cheapest_pairs(
                len(leans),
                {
                    (a, b): abs((leans[a] or 0) + (leans[b] or 0)) + int(8 * self.chance.random())
                    for a, b in allowed
                },
            )
            if pairs is None:
                break
            if pairs not in tried:
                tried.append(pairs)
                rest = self.rounds(unplayed - set(pairs), _after(leans, pairs), wanted - 1)
                if rest is not None:
                    return [pairs, *rest]
        return None


def _strains(leans: Leans, pair: Pair) -> bool:
    return strains_seats(leans[pair[0]] or 0, leans[pair[1]] or 0)


def _after(leans: Leans, pairs: list[Pair]) -> Leans:
    after = list(leans)
    for a, b in pairs:
        one, other = leans[a], leans[b]
        if one is not None and other is not None:
            step = -1 if other < one else 1
            after[a], after[b] = one + step, other - step
    return after
