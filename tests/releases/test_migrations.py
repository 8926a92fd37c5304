"""What the data migrations make of rows that are as release 1.0 left them."""

import pytest
from django.core.management import call_command

from tests.support.messages import sweep
from tests.support.tournaments import results_of, start_tournament

pytestmark = pytest.mark.django_db(transaction=True)


def test_an_upgrade_fixes_finished_results_and_lets_the_others_follow_their_pupils(school):
    head = school.organiser
    di = school.add_pupil("Di", "Dunn", school.class_4a)
    pupils = [school.ann, school.ben, school.cleo, di]
    finished = start_tournament(head, pupils, rounds=1)
    sweep()
    head.play_out(head.list("games/")[0])
    sweep()
    running = start_tournament(head, pupils)
    head.delete(f"players/{di.id}/")

    call_command("migrate", "tournaments", "0003", verbosity=0)
    call_command("migrate", "schools", "0002", verbosity=0)
    call_command("migrate", verbosity=0)
    sweep()

    before = results_of(head, finished)
    assert [row["entrants"] for row in before["class-standings/?"] if row["name"] == "4A"] == [2]
    assert head.get(finished)["entrant_counts"]["withdrawn"] == 1
    head.patch(f"players/{school.ann.id}/", {"classroom": school.class_5b.id})
    assert results_of(head, finished) == before
    assert head.list(f"{running}entrants/")[0]["classroom_name"] == "5B"
    assert head.get(running)["entrant_counts"]["withdrawn"] == 1


def test_an_ended_tournament_keeps_its_scoring_and_a_replay_gains_its_link(school):
    head = school.organiser
    path = start_tournament(head, [school.ann, school.ben, school.cleo], format="swiss", rounds=1)
    sweep()
    [game] = head.list("games/")
    replay = head.post(f"games/{game['id']}/void/", {"reason": "A", "replay": True}, 200)["replay"]
    head.play_out(head.move(head.get(f"games/{replay}/"), "resign", seat=1)["game"])
    sweep()

    call_command("migrate", "games", "0005", verbosity=0)
    call_command("migrate", "tournaments", "0006", verbosity=0)
    call_command("migrate", verbosity=0)
    head.patch(f"{path}entrants/{game['seats'][1]['player']['id']}/", {"status": "disqualified"})

    assert head.get(f"games/{game['id']}/")["replay"] == replay
    [bye] = [row for row in head.list(f"{path}standings/") if row["byes"]]
    assert bye["tiebreaks"][0] == {"name": "buchholz", "value": 0, "parts": []}
