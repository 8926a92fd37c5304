"""Store what this release makes, for every later one to open: python -m tests.releases.make 1.0"""

import json
import sys
import tempfile

from tests.support.calls import next_move
from tests.support.stack import ROOT, Stack, wait_for
from tests.support.tournaments import start_tournament

ROSTER = "student_id,first_name,last_name,class,year\n001,Zoë,Müller,4A,4\n002,Sam,Lee,4A,4\n"


def fill(head):
    """A little of everything. Gives the paths to read back, and a game still in progress."""
    imported = head.http.post("rosters/", files={"file": ("roster.csv", ROSTER)}).json()
    pupils = [player["id"] for player in imported["players"]]
    bots = [head.post("players/", {"first_name": "Bot", "bot": "bold"})["id"] for _ in range(5)]
    paths = ["players/", "classrooms/", "staff/", f"players/{pupils[0]}/card/"]
    for format in "points", "swiss", "round_robin", "knockout":
        rounds = {"rounds": 2} if format in ("points", "swiss") else {}
        rules = {"game": "climbup", "turns": 2}
        path = start_tournament(head, bots, format=format, rules=rules, **rounds)
        wait_for(lambda path=path: head.get(path)["status"] == "finished")
        paths += [path, f"{path}rounds/1/", f"{path}standings/"]
    rules = {"game": "rummyup", "turns": 3, "take_over": True}
    finished = head.play_out(head.start_game(pupils, rules))
    head.get(f"games/{finished['id']}/review/")
    void = head.start_game(pupils, {"game": "climbup", "variant": "subtraction"})
    head.post(f"games/{void['id']}/void/", {"reason": "Wrong seats"}, 200)
    playing = head.start_game(pupils, {"game": "rummyup", "turns": 9})
    for _ in range(4):
        playing = head.post(f"games/{playing['id']}/moves/", next_move(playing))["game"]
    paths += [f"games/{game['id']}/" for game in (finished, void, playing)]
    return [*paths, f"rolls/?game={finished['id']}", "audit-log/"], finished


def main(release):
    target = ROOT / "tests/data/releases" / release
    target.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as folder, Stack(folder) as laptop:
        head = laptop.start()
        paths, finished = fill(head)
        files = {
            "answers.json": {path: head.get(path) for path in paths},
            "record.json": head.get(f"games/{finished['id']}/record/"),
            "openapi.json": head.http.get(f"{laptop.origin}/api/schema/?format=json").json(),
        }
        for name, content in files.items():
            (target / name).write_text(json.dumps(content, indent=1) + "\n")
        laptop.run("backup", target / "backup.zip").check_returncode()


if __name__ == "__main__":
    main(sys.argv[1])
