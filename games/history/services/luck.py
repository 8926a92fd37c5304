"""How unusual one pupil's busts were, given the risk that each of their rolls ran."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from uuid import UUID

from games.coach.base import odds
from games.history.serializers.fairness import LuckShape
from games.history.services.search import Search
from games.history.services.statistics import at_least, how_often
from games.models import Roll
from games.rules import Outcome, Rules, Turn, parse_rules, start
from mathpro.schools.models import Player
from mathpro.schools.serializers.periods import EARLIEST, LATEST

FEWEST_ROLLS = 10
GAMES_PER_QUERY = 100
_BUSTS: tuple[Outcome, ...] = ("bust", "wipe_out")


def judge_luck(search: Search) -> LuckShape | None:
    """Judge a pupil's busts, if the search is of one pupil. Call it only if some roll matches."""
    caller = search.caller
    player_id = caller.id if caller and caller.is_player else search.player
    pupils = Player.objects.filter(bot=None)
    pupil = pupils.filter(id=player_id).first() if player_id and not search.outcome else None
    if pupil is None:
        return None
    risks, busts = _risks_run(search, pupil.id)
    rolls = risks.total()
    expected = sum(risk * count for risk, count in risks.items())
    chance = at_least(busts, risks) if rolls >= FEWEST_ROLLS else None
    size = max(1, pupils.filter(school_id=pupil.school_id, left_at=None).count())
    opening = f"{pupil.first_name} bust on {busts:,} of {rolls:,} roll{'s' * (rolls != 1)}."
    return LuckShape(
        rolls=rolls,
        busts=busts,
        expected=expected,
        chance=chance,
        pupils=size,
        pupils_as_unlucky=None if chance is None else chance * size,
        summary=f"{opening} {_explain(expected, chance, size)}",
    )


def _risks_run(search: Search, player_id: UUID) -> tuple[Counter[float], int]:
    """How many of the pupil's rolls had each chance of a bust, and how many were busts."""
    risks: Counter[float] = Counter()
    busts = 0
    since, until = search.since or EARLIEST, search.until or LATEST
    games = list(search.games().values_list("id", "rules"))
    for first in range(0, len(games), GAMES_PER_QUERY):
        rules_of = {id: parse_rules(rules) for id, rules in games[first : first + GAMES_PER_QUERY]}
        # Everyone's rolls are read, because a take-over starts from the last player's dice.
        rolls = Roll.objects.filter(game__in=list(rules_of)).order_by("game", "number")
        lying: dict[int, int] = {}
        for game_id, thrower, at, faces, outcome in rolls.values_list(
            "game_id", "player_id", "at", "faces", "outcome"
        ):
            if thrower == player_id and since <= at <= until:
                rules, thrown = rules_of[game_id], dict(faces)
                # A die that is not thrown was kept, and shows what it last showed.
                kept = tuple((d.id, lying[d.id]) for d in rules.dice if d.id not in thrown)
                risks[_risk(rules, kept)] += 1
                busts += outcome in _BUSTS
            lying.update(faces)
    return risks, busts


@lru_cache(maxsize=4096)
def _risk(rules: Rules, kept: tuple[tuple[int, int], ...]) -> float:
    chances = odds(replace(start(rules, 1), turn=Turn(0, kept=dict(kept)))).roll
    assert chances is not None, "only a position with a keep due has no roll"
    return float(chances.bust + chances.wipe_out)


def verdict_on(chance: float) -> str:
    """`chance` is that of at least so many busts."""
    if chance > 0.5:
        return "That is no worse than usual."
    if chance >= 0.05:
        return "That is ordinary bad luck."
    return "That is unlucky." if chance >= 0.001 else "That is very unlucky."


def _explain(expected: float, chance: float | None, pupils: int) -> str:
    if chance is None:
        return f"That is too few rolls to tell luck from anything else: it takes {FEWEST_ROLLS}."
    verdict = verdict_on(chance)
    others = chance * pupils
    if others >= 0.5:
        school = f"about {round(others):,} would be at least this unlucky by chance alone"
    else:
        school = f"chance alone makes someone this unlucky {how_often(1 - (1 - chance) ** pupils)}"
    return (
        f"For the risks taken, fair dice give {expected:,.1f} busts on average, and this many or "
        f"more {how_often(chance)}. {verdict} In a school of {pupils:,} who all took the same "
        f"risks, {school}."
    )
