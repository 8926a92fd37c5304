from uuid import UUID

import pytest

from mathpro.core import events
from mathpro.schools.services import tokens
from mathpro.schools.streams import PupilFeed
from tests.support.messages import sweep
from tests.support.streams import parse_events
from tests.support.tournaments import start_tournament

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def tables(school, messages):
    """The two games of a round that has just begun."""
    pupils = [school.ann, school.ben, school.cleo, school.add_pupil("Di")]
    start_tournament(school.organiser, pupils, table_size=2, rounds=2)
    messages.deliver()
    return school.organiser.list("games/")


def test_a_survey_finds_just_the_pupils_who_missed_a_move(school, tables):
    feeds = [PupilFeed(UUID(seat["player"]["id"])) for game in tables for seat in game["seats"]]
    for feed in feeds:
        feed.catch_up()

    school.organiser.move(tables[0], "roll")

    survey = PupilFeed.survey(feeds)
    assert [feed.agrees_with(survey) for feed in feeds] == [False, False, True, True]
    [(event, _, data)] = parse_events(feeds[0].catch_up().decode().splitlines())
    assert (event, data["game"]["version"]) == ("game", 1)
    assert feeds[0].agrees_with(survey)


def test_a_survey_finds_just_the_tokens_that_still_hold(school):
    ann, ben = (tokens.digest_of(pupil.token) for pupil in (school.ann, school.ben))
    school.ben.post("auth/logout/", status=204)

    assert tokens.still_valid([ann, ben]) == {ann}
    assert tokens.still_valid([]) == set()


def test_standings_in_the_middle_of_a_round_wake_only_the_board(
    school, tables, messages, monkeypatch
):
    sent = []
    monkeypatch.setattr(events, "_sink", sent.extend)

    def events_after(game):
        school.organiser.play_out(game)
        sent_messages = len(messages.waiting)
        sent.clear()
        sweep()
        return sent_messages, {each.name for each in sent}

    assert events_after(tables[0]) == (0, {"standings"})
    assert events_after(tables[1]) == (1, {"standings", "tournament", "game"})
