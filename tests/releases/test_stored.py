import json

import pytest

from games.records.verifier import fingerprint
from tests.support.stack import PASSWORD, ROOT, Stack, wait_for
from tests.support.sums import recount_sums
from tests.support.tournaments import check_competition

pytestmark = pytest.mark.processes

RELEASES = ROOT / "tests/data/releases"


def cut_to(answer, released, release):
    """An answer without the fields that were added since, or that change by themselves."""
    if isinstance(answer, dict) and isinstance(released, dict):
        # The changelog says that `names` now holds these.
        answer = {"distinct_names": answer.get("names")} | answer
        if "distinct_names" in released:
            released["names"] = released["distinct_names"]
        elif "names" in released and release == "1.0":
            answer["names"] = [name.partition(" (")[0] for name in answer["names"]]
        return {
            name: value if name == "server_time" else cut_to(answer[name], value, release)
            for name, value in released.items()
        }
    if isinstance(answer, list) and isinstance(released, list):
        return [cut_to(*pair, release) for pair in zip(answer, released, strict=True)]
    return answer


def check_keys_and_leagues(head, key):
    """The key still reads, and the league plays its next week."""
    by_key = head.http.get("competitions/", headers={"Authorization": f"Bearer {key}"})
    [league] = (c for c in by_key.raise_for_status().json()["results"] if c["name"] == "League")
    week = league["tournaments"][-1]
    head.post(f"tournaments/{week}/start/", status=202)
    [game] = wait_for(lambda: head.list(f"games/?tournament={week}"))
    head.play_out(game)
    wait_for(lambda: head.get(f"tournaments/{week}/")["status"] == "finished")
    table = check_competition(head, f"competitions/{league['id']}/")
    assert [row["tournaments"] for row in table] == [2, 2, 2]


@pytest.mark.parametrize("release", sorted(each.name for each in RELEASES.glob("[0-9]*")))
def test_what_a_release_stored_opens_whole_and_verifies(release, tmp_path):
    stored = RELEASES / release
    with Stack(tmp_path) as laptop:
        laptop.run("verify", stored / "record.json").check_returncode()
        laptop.run("restore", stored / "backup.zip").check_returncode()
        laptop.start_web()
        head = laptop.sign_in(username="head", password=PASSWORD)

        for path, released in json.loads((stored / "answers.json").read_text()).items():
            answer = head.get(path)
            if path == "players/":
                # Namesakes are now in the order that they were added.
                for each in answer, released:
                    each["results"].sort(key=lambda row: (row["name"], row["id"]))
            assert cut_to(answer, released, release) == released, path
        for game in head.list("games/"):
            moves = head.list(f"games/{game['id']}/moves/")
            assert [move["sums"] for move in moves] == recount_sums(game["rules"], moves)
        record = json.loads((stored / "record.json").read_text())
        assert fingerprint(head.get(f"games/{record['id']}/record/")) == fingerprint(record)
        progress = f"players/{record['seats'][0]['player']['id']}/progress/"
        wait_for(lambda: head.get(progress)["games"] == 1)
        [playing] = head.list("games/?status=playing")
        assert head.play_out(playing)["status"] == "finished"
        if release != "1.0":
            check_keys_and_leagues(head, json.loads((stored / "api-key.json").read_text()))
        laptop.run("verify", "--all").check_returncode()
