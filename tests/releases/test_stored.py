import json

import pytest

from games.records.verifier import fingerprint
from tests.support.stack import PASSWORD, ROOT, Stack, wait_for
from tests.support.sums import recount_sums

pytestmark = pytest.mark.processes


def cut_to(answer, released):
    """An answer without the fields that were added since, or that change by themselves."""
    if isinstance(answer, dict) and isinstance(released, dict):
        return {k: cut_to(answer[k], v) if k != "server_time" else v for k, v in released.items()}
    if isinstance(answer, list) and isinstance(released, list):
        return [cut_to(*pair) for pair in zip(answer, released, strict=True)]
    return answer


@pytest.mark.parametrize("release", ["1.0"])
def test_what_a_release_stored_opens_whole_and_verifies(release, tmp_path):
    stored = ROOT / "tests/data/releases" / release
    with Stack(tmp_path) as laptop:
        laptop.run("verify", stored / "record.json").check_returncode()
        laptop.run("restore", stored / "backup.zip").check_returncode()
        laptop.start_web()
        head = laptop.sign_in(username="head", password=PASSWORD)

        for path, released in json.loads((stored / "answers.json").read_text()).items():
            assert cut_to(head.get(path), released) == released, path
        for game in head.list("games/"):
            moves = head.list(f"games/{game['id']}/moves/")
            assert [move["sums"] for move in moves] == recount_sums(game["rules"], moves)
        record = json.loads((stored / "record.json").read_text())
        assert fingerprint(head.get(f"games/{record['id']}/record/")) == fingerprint(record)
        progress = f"players/{record['seats'][0]['player']['id']}/progress/"
        wait_for(lambda: head.get(progress)["games"] == 1)
        [playing] = head.list("games/?status=playing")
        assert head.play_out(playing)["status"] == "finished"
        laptop.run("verify", "--all").check_returncode()
