import re

from mathpro.celery import app
from mathpro.schedule import JOBS
from tests.support.stack import ROOT

RELEASED = {
    "games.tasks.play_due": "games",
    "games.tasks.sweep_games": "clocks",
    "games.coaching.tasks.start_solve": "coach",
    "games.coaching.tasks.keep_solving": "coach",
    "games.coaching.tasks.sweep_coaching": "coach",
    "tournaments.tasks.advance_tournament": "tournaments",
    "tournaments.tasks.sweep_tournaments": "tournaments",
    "tournaments.privacy.tasks.sweep_erased": "tournaments",
    "tournaments.privacy.tasks.compact_database": "tournaments",
    "mathpro.schools.tasks.tidy": "tournaments",
}


def test_celery_finds_just_the_tasks_that_the_schedule_lists():
    assert {name for name in app.tasks if not name.startswith("celery.")} == JOBS.keys()


def test_released_tasks_keep_their_names_and_queues():
    routed = {name: app.amqp.router.route({}, name)["queue"].name for name in RELEASED}

    assert routed == RELEASED


def test_services_send_only_tasks_that_exist():
    sources = [
        *ROOT.glob("games/**/*.py"),
        *ROOT.glob("mathpro/**/*.py"),
        *ROOT.glob("tournaments/**/*.py"),
    ]
    text = "".join(path.read_text("utf-8") for path in sources)
    sent = set(re.findall(r'enqueue\(\s*"(.+?)"', text))

    assert sent
    assert sent <= JOBS.keys()
