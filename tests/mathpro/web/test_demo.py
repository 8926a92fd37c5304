import re
import sys

import pytest

from tests.support.stack import ROOT, Stack, wait_for

pytestmark = pytest.mark.processes


def test_what_the_demo_prints_signs_in_and_opens_the_board(tmp_path):
    with Stack(tmp_path) as laptop:
        demo = ("demo", "--players", 2, "--port", laptop.port)
        laptop.spawn("demo", sys.executable, ROOT / "manage.py", *demo)
        wait_for(lambda: "Ctrl-C" in laptop.log("demo"), seconds=300)
        printed = dict(
            re.findall(r"(code|username|password|#board)[:=] ?(\S+)", laptop.log("demo"))
        )

        pupil = laptop.sign_in(code=printed["code"])
        head = laptop.sign_in(username=printed["username"], password=printed["password"])

        assert f"Sign in and play at {laptop.origin}/\n" in laptop.log("demo")
        assert [each.get("me/")["role"] for each in (pupil, head)] == ["player", "organiser"]
        assert pupil.get(f"boards/{printed['#board']}/")["status"] == "finished"
        assert laptop.stop("demo") == 0


def test_the_demo_shows_a_competition_of_three_divisions(tmp_path):
    with Stack(tmp_path) as laptop:
        done = laptop.run("demo", "--competition", "--players", 7, "--port", 0, "--exit")

    assert done.returncode == 0, done.stderr
    tables = re.findall(r"(\w+): placing\s+points", done.stdout)
    assert tables == ["Infants", "juniors", "juniors"]
    assert sorted(re.findall(r"Bot (\d)", done.stdout)) == list("1234567")
