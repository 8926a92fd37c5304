from datetime import timedelta
from functools import partial

import pytest
import time_machine
from django.utils import timezone

from mathpro.schools.models import Player
from tests.support.api import at_once
from tests.support.stack import wait_for
from tests.support.tournaments import check_points_tournament, start_tournament
from tournaments.models import Tournament
from tournaments.services import locks, recounts, rounds, steps
from tournaments.tasks import advance_tournament, sweep_tournaments


def meanwhile(monkeypatch, module, happenings):
    """Each time the module has read the results, the next of these happens."""
    read_results = module.read_results

    def read_then_meddle(tournament):
        results = read_results(tournament)
        if happenings:
            happenings.pop(0)()
        return results

    monkeypatch.setattr(module, "read_results", read_then_meddle)


@pytest.mark.django_db(transaction=True)
def test_last_moves_racing_the_close_leave_standings_equal_to_a_recount(new_day, messages):
    day = new_day(4, table_size=1)
    games = [day.staff.move(day.game(t), "roll")["game"] for t in day.round()["tables"]]

    def end(game):
        day.staff.move(game, "bank")
        advance_tournament(day.id)

    finish = partial(day.staff.post, f"{day.path}finish/", status=202)
    finish()
    at_once(*[partial(end, game) for game in games], finish, sweep_tournaments)

    check_points_tournament(day.staff, day.path, day.ids)


def test_a_game_that_ends_during_a_recount_is_not_lost(new_day, messages, monkeypatch):
    day = new_day(2, table_size=1, rounds=1)
    first, last = day.round()["tables"]
    day.play(first, deliver=False)
    meanwhile(monkeypatch, recounts, [partial(day.play, last, deliver=False)])

    advance_tournament(day.id)

    check_points_tournament(day.staff, day.path, day.ids)


@pytest.mark.parametrize("changes", [1, steps.LOST_RACES])
def test_a_change_during_pairing_is_not_overlooked(new_day, monkeypatch, changes):
    day = new_day(5, start=False)
    leaving = [
        partial(day.staff.patch, f"{day.path}entrants/{id}/", {"status": "absent"})
        for id in day.ids[:changes]
    ]
    meanwhile(monkeypatch, rounds, leaving)

    day.press("start")

    assert day.seated(1) == set(day.ids[changes:])


def test_a_pupil_erased_during_pairing_is_not_seated(new_day, monkeypatch):
    day = new_day(3, start=False)
    erase = partial(Player.objects.filter(id=day.ids[0]).update, left_at=timezone.now())
    meanwhile(monkeypatch, rounds, [erase])

    day.press("start")

    assert day.seated(1) == set(day.ids[1:])


@pytest.mark.django_db(transaction=True)
def test_jobs_at_once_replay_a_draw_once(new_day):
    day = new_day(2, format="knockout")
    day.play(day.round()["tables"][0], deliver=False)

    at_once(*[partial(advance_tournament, day.id)] * 4)

    assert len(day.staff.list("games/")) == 2


def test_recounts_give_way_to_a_crowd_for_a_minute(new_day, monkeypatch, time_machine):
    monkeypatch.setattr(steps, "CROWD", 1)
    time_machine.move_to(timezone.now(), tick=False)
    day = new_day(5, table_size=1, rounds=1, turn_seconds=None)
    counted = []

    for table, seconds in zip(day.round()["tables"], [0, 59, 1, 0], strict=False):
        day.play(table)
        time_machine.shift(seconds)
        sweep_tournaments()
        counted.append(sum(day.standings("games")))

    assert counted == [1, 1, 3, 4]


def test_a_burst_of_endings_is_counted_together(new_day, monkeypatch):
    monkeypatch.setattr(recounts, "REST_PER_ROW", timedelta(milliseconds=1))
    changes = []

    def note(tournament_id, **kwargs):
        tournament = Tournament.objects.get(id=tournament_id)
        changes.append((tournament.status, tournament.counted_playing))

    with time_machine.travel(timezone.now(), tick=False) as clock:
        day = new_day(8, table_size=1, rounds=1)
        monkeypatch.setattr(locks, "announce_tournament", note)
        tables = day.round()["tables"]
        for table in tables[:6]:
            day.play(table)
            sweep_tournaments()
        clock.shift(1)
        sweep_tournaments()
        assert sum(day.standings("games")) == 6
        for table in tables[6:]:
            day.play(table)
            sweep_tournaments()

    assert changes == [("running", 7), ("running", 2), ("finished", 0)]


def test_an_idle_sweep_is_one_query(new_day, django_assert_num_queries):
    new_day(2)
    new_day(2, break_seconds=600).play_round()

    with django_assert_num_queries(1):
        sweep_tournaments()


@pytest.mark.processes
def test_a_real_worker_runs_a_swiss_and_then_its_final_unattended(stack):
    staff = stack.start()
    bots = [staff.post("players/", {"first_name": f"B{n}", "bot": "bold"})["id"] for n in range(7)]
    swiss = start_tournament(staff, bots, format="swiss")
    body = {"name": "Final", "rules": {"game": "climbup", "turns": 1}, "format": "knockout"}
    body |= {"seeded_from": {"tournament": swiss.split("/")[1], "top": 4}, "break_seconds": 0}
    final = staff.post("tournaments/", body | {"starts_at": timezone.now().isoformat()})
    path = f"tournaments/{final['id']}/"

    wait_for(lambda: staff.get(path)["status"] == "finished")

    top = [row["player"] for row in staff.list(f"{swiss}standings/")[:4]]
    assert [row["player"] for row in staff.list(f"{path}entrants/")] == top
    assert [row["points"] for row in staff.list(f"{path}standings/")] == [2, 1, 0, 0]
