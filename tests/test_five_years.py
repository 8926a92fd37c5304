"""A school of 600 lives five years: a roster, a tournament, leavers and erasures in each."""

import json
import random
from io import StringIO

from django.core.management import call_command

from games.models import Game, Mover
from games.models.seated_game import seat_games
from games.reviews.models import Review
from games.reviews.services.reviews import find_review
from games.rules.state import turn_of
from games.services.pending_moves import PendingMoves
from tests.mathpro.rosters.helpers import counts, upload
from tests.support.roster_files import lines
from tests.support.tournaments import draft_tournament, results_of
from tournaments.tasks import sweep_tournaments

INTAKE = 100
YEARS = range(1, 7)


def roster(school_year):
    """Each pupil moves up a year, and the four classes of each year are shuffled."""
    rows = [["Student ID", "First name", "Last name", "Class", "Year"]]
    for year in YEARS:
        first = (school_year - year + len(YEARS)) * INTAKE
        ids = list(range(first, first + INTAKE))
        random.Random(school_year).shuffle(ids)
        rows += [
            [f"S{id}", f"Kim{id % 40}", f"Lee{id % 7}", f"{year}{'ABCD'[at % 4]}", str(year)]
            for at, id in enumerate(ids)
        ]
    return lines(rows)


def hold_tournament(head):
    path = draft_tournament(head, [], rules={"game": "climbup", "turns": 1}, rounds=1, table_size=8)
    rooms = [each["id"] for each in head.list("classrooms/")]
    assert head.post(f"{path}entrants/", {"classrooms": rooms}, 200)["entrants"] == 600
    head.post(f"{path}start/", status=202)
    sweep_tournaments()
    for seated in seat_games(list(Game.objects.filter(status="playing"))):
        pending = PendingMoves(seated)
        while seated.state.turn:
            action = "bank" if turn_of(seated.state).has_rolled else "roll"
            pending.move(action, by=Mover.STAFF)
        assert pending.save()
    sweep_tournaments()
    for review in Review.objects.filter(ready=False):
        while not find_review(review.game_id):
            pass
    assert head.get(path)["status"] == "finished"
    return path


def test_every_years_results_are_as_they_were_on_the_day(school):
    head = school.organiser
    founders = [school.ann.id, school.ben.id, school.cleo.id]
    head.post("players/bulk/", {"changes": [{"players": founders, "erase": True}]}, 200)
    on_the_day = {}
    for school_year in range(5):
        missing = upload(head, roster(school_year), dry_run=True)["missing"]
        assert len(missing) == (INTAKE if school_year else 0)
        assert all(each["classroom_name"].startswith("6") for each in missing)
        leavers = [each["id"] for each in missing]
        report = upload(head, roster(school_year), leave=json.dumps(leavers))
        assert counts(report) == ((INTAKE, 500, 0) if school_year else (600, 0, 0))
        head.post("players/bulk/", {"changes": [{"players": leavers[::4], "erase": True}]}, 200)
        path = hold_tournament(head)
        on_the_day[path] = results_of(head, path, ["year=6"])

    assert len(head.list("players/?status=left")) == 4 * 75
    for path, results in on_the_day.items():
        assert [row["entrants"] for row in results["class-standings/?"]] == [25] * 24
        assert results_of(head, path, ["year=6"]) == results
    said = StringIO()
    call_command("verify", "--all", stdout=said)
    assert "375" in said.getvalue()
