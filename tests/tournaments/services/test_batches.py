"""A large round is seated a batch at a time."""

import pytest
from django.db import transaction

from games.models import Game
from tests.support.api import at_once
from tests.support.tournaments import check_points_tournament, start_tournament
from tournaments.models import SeatingBatch, Standing, Tournament
from tournaments.services import rounds, standings
from tournaments.services.locks import lock_tournament
from tournaments.services.recounts import Recount
from tournaments.tasks import sweep_tournaments

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr(rounds, "BATCH", 2)


@pytest.fixture
def half_seated(school, messages):
    """Ten bots in pairs, whose job died after the first batch. Gives its path, and the bots."""
    bots = school.add_bots(10)
    path = start_tournament(school.organiser, bots, table_size=2, rounds=2)
    tournament = Tournament.objects.get()
    with transaction.atomic():
        rounds.NextRound(tournament).save(lock_tournament(tournament.id))
    messages.drop()
    assert (Game.objects.count(), SeatingBatch.objects.count()) == (2, 2)
    return path, bots


def test_jobs_at_once_seat_the_rest_once(school, messages, half_seated):
    path, bots = half_seated
    for game in school.organiser.list("games/"):
        messages.hold("games.tasks.play_due", [game["id"]])

    at_once(*[sweep_tournaments] * 3)
    messages.deliver()

    check_points_tournament(school.organiser, path, bots)


def test_seating_the_rest_is_followed_by_no_recount(half_seated):
    edition = Tournament.objects.get().standings_edition

    sweep_tournaments()

    assert (Game.objects.count(), SeatingBatch.objects.count()) == (5, 0)
    assert Tournament.objects.get().standings_edition == edition


def test_a_round_does_not_close_while_some_of_it_is_unseated(school, half_seated):
    path, _ = half_seated
    for game in school.organiser.list("games/"):
        school.organiser.post(f"games/{game['id']}/void/", {"reason": "Bell"}, 200)

    sweep_tournaments()

    round = school.organiser.get(f"{path}rounds/1/")
    assert (round["status"], round["table_count"], round["tables_playing"]) == ("playing", 5, 3)


@pytest.mark.parametrize(
    ("button", "statuses"), [("pause", ["paused"] * 5), ("cancel", ["void"] * 2)]
)
def test_a_pause_or_a_cancel_reaches_the_unseated_too(school, half_seated, button, statuses):
    school.organiser.post(f"{half_seated[0]}{button}/", status=202)

    sweep_tournaments()

    assert [game.status for game in Game.objects.all()] == statuses


def test_a_knockouts_byes_come_in_batches_too(school, messages):
    path = start_tournament(school.organiser, school.add_bots(9), format="knockout")

    messages.deliver()

    assert len(school.organiser.get(f"{path}rounds/1/")["byes"]) == 7
    assert [row["points"] for row in school.organiser.list(f"{path}standings/")][:2] == [4, 3]


def test_standings_written_in_batches_appear_all_at_once(school, messages, monkeypatch):
    monkeypatch.setattr(standings, "ROWS_PER_BATCH", 2)
    head, pupils = school.organiser, [school.ann, school.ben, school.cleo]
    path = start_tournament(head, pupils, rounds=1)
    messages.deliver()
    head.play_out(head.list("games/")[0])
    tournament = Tournament.objects.get()

    overtaken, saved = (Recount(tournament, playing=0) for _ in range(2))
    assert [row["games"] for row in head.list(f"{path}standings/")] == [0, 0, 0]
    with transaction.atomic():
        saved.save(lock_tournament(tournament.id))

    assert [row["games"] for row in head.list(f"{path}standings/")] == [1, 1, 1]
    assert overtaken.edition != saved.edition
    assert [row.edition for row in Standing.of_any_edition.all()] == [saved.edition] * 3
