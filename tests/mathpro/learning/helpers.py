"""What the tests of progress and of the parents' page share."""

import random
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta

import time_machine
from django.utils import timezone

from games.models import Seat
from mathpro.learning.models import Answer
from mathpro.schools.models import Token
from tests.games.history.helpers import fix_secrets
from tests.support.admin import words
from tests.support.sums import answer, play_freely

RULES = [
    {"game": "climbup", "variant": "subtraction", "turns": 6},
    {"game": "rummyup", "take_over": True, "turns": 4},
]
SHORT = {"game": "climbup", "turns": 1}
# A Sunday evening in London, which in Auckland is Monday morning.
SUNDAY = datetime(2026, 3, 1, 20, tzinfo=UTC)


class Term:
    """Ann and Ben play and answer on four Sundays. It keeps its own list of all that they did."""

    def __init__(self, school, monkeypatch):
        fix_secrets(monkeypatch)
        Token.objects.update(expires_at=timezone.now() + timedelta(days=36500))
        self.pupils = [school.ann, school.ben]
        self.answers, self.decisions = defaultdict(list), defaultdict(list)
        chance = random.Random(1)
        for week in range(4):
            with time_machine.travel(SUNDAY + timedelta(weeks=week)):
                for rules in RULES:
                    game = school.ann.start_game(self.pupils, rules)
                    self._note(play_freely(self.pupils, game, week), week, chance)

    def _note(self, game, week, chance):
        moves = self.pupils[0].list(f"games/{game['id']}/moves/")
        while "moves" not in (
            review := self.pupils[0].request("GET", f"games/{game['id']}/review/").json()
        ):
            pass
        for move, judged in zip(moves, review["moves"], strict=True):
            if judged["decision"]:
                self.decisions[self.pupils[move["seat"]].id].append((week, move["action"], judged))
        for pupil in self.pupils:
            given = []
            for move in moves:
                for index, asked in enumerate(move["sums"]):
                    is_right, ms = chance.random() < 0.7, chance.choice([900, 6000, 6001, 9000])
                    given.append((move["number"], index, asked["answer"] + (not is_right), ms))
                    self.answers[pupil.id].append((week, asked, is_right, ms))
            for first in range(0, len(given), 100):
                answer(pupil, game, *given[first : first + 100])

    def recount(self, pupil, weeks, limit):
        answers = [rest for week, *rest in self.answers[pupil.id] if week in weeks]
        by_fact = defaultdict(list)
        for week, asked, is_right, ms in self.answers[pupil.id]:
            if week > max(weeks, default=-1):
                continue
            if asked["kind"] in ("dice", "difference") and len(asked["terms"]) == 2:
                terms = sorted(asked["terms"]) if asked["operator"] == "+" else asked["terms"]
                by_fact[asked["operator"], *terms].append((week, is_right, ms))
        facts = []
        for (operator, *terms), given in sorted(by_fact.items()):
            right = [ms for _, is_right, ms in given[-3:] if is_right]
            status = "accurate" if len(right) >= 2 else "learning"
            status = "fluent" if sum(ms <= limit for ms in right) >= 2 else status
            within = [is_right for week, is_right, _ in given if week in weeks]
            counts = {"answered": len(within), "correct": sum(within)}
            counts["last_correct"] = given[-1][1]
            facts.append({"terms": terms, "operator": operator, "status": status, **counts})
        made = [rest for week, *rest in self.decisions[pupil.id] if week in weeks]
        kinds = Counter(
            {("bank", "roll"): "too_careful", ("roll", "bank"): "too_bold"}.get(
                (action, judged["best"]["action"]), "other" if judged["mistake"] else "best"
            )
            for action, judged in made
        )
        keeps = [judged["mistake"] for action, judged in made if action == "keep"]
        return {
            "games": len(RULES) * len(weeks),
            "sums": {"answered": len(answers), "correct": sum(each[1] for each in answers)},
            "facts": facts,
            "decisions": {"count": len(made)}
            | {kind: kinds[kind] for kind in ("best", "too_careful", "too_bold", "other")},
            "melds": {"count": len(keeps), "best": keeps.count(False)},
        }


def store_answers(pupil, *answers):
    """Each is a time, a fact, whether it was right, and its milliseconds."""
    seat = Seat.objects.get(game=pupil.start_game([pupil])["id"])
    common = {"source": seat.id, "player": seat.player, "value": 1, "sum": 0}
    Answer.objects.bulk_create(
        Answer(**common, step=n, at=at, fact=fact, correct=correct, milliseconds=ms)
        for n, (at, fact, correct, ms) in enumerate(answers)
    )


def parents_page(pupil, query=""):
    return words(pupil.request("GET", f"players/{pupil.id}/progress/?format=html&{query}"))


def roll_and_bank(mover, game):
    return mover.move(mover.move(game, "roll")["game"], "bank")["game"]
