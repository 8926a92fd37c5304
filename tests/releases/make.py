"""Store what this release makes, for every later one to open: python -m tests.releases.make 2.0"""

import json
import sys
import tempfile

from tests.support.calls import next_move
from tests.support.stack import PASSWORD, ROOT, Stack, wait_for
from tests.support.sums import answer
from tests.support.tournaments import start_tournament

ROSTER = "student_id,first_name,last_name,class,year\n001,Zoë,Müller,4A,4\n002,Sam,Lee,4A,4\n"


def fill(laptop, head):
    """A little of everything. Gives the paths to read back, and a finished game."""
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
    wait_for(lambda: head.request("GET", f"games/{finished['id']}/review/").status_code == 200)
    void = head.start_game(pupils, {"game": "climbup", "variant": "subtraction"})
    head.post(f"games/{void['id']}/void/", {"reason": "Wrong seats"}, 200)
    playing = head.start_game(pupils, {"game": "rummyup", "turns": 9})
    for _ in range(4):
        playing = head.post(f"games/{playing['id']}/moves/", next_move(playing))["game"]
    paths += [f"games/{game['id']}/" for game in (finished, void, playing)]
    paths += [*add_sums(laptop, head), *add_league(head), *add_leavers(head)]
    paths += [*add_practice(laptop, head), *add_cup(laptop, head), *add_colleagues(head)]
    return [*paths, f"rolls/?game={finished['id']}", "audit-log/"], finished


def add_pupil(head, first_name, last_name, **fields):
    return head.post("players/", {"first_name": first_name, "last_name": last_name, **fields})["id"]


def add_sums(laptop, head):
    """A pupil plays under her own sign-in, and gets every third sum wrong. Her friend declines."""
    room = head.post("classrooms/", {"name": "5B", "year": "5"})["id"]
    ids = [add_pupil(head, "Mia", "Cruz", classroom=room, sums="all") for _ in range(2)]
    mia, namesake = (laptop.sign_in(code=head.get(f"players/{id}/card/")["code"]) for id in ids)
    game = mia.play_out(head.start_game([mia.id], {"game": "climbup", "turns": 12}))
    sums = [
        (move["number"], index, each["answer"])
        for move in mia.list(f"games/{game['id']}/moves/")
        for index, each in enumerate(move["sums"])
    ]
    answer(mia, game, *((*key, value + (n % 3 == 0)) for n, (*key, value) in enumerate(sums)))
    declined = namesake.move(head.start_game(ids), "resign")["game"]
    mia.play_out(declined)
    # One that still lasted would read differently once it had run out.
    for pupil in mia, namesake:
        pupil.post("auth/logout/", status=204)
    wait_for(lambda: head.get(f"players/{mia.id}/progress/")["games"])
    return [
        *(f"games/{each['id']}/{part}" for each in (game, declined) for part in ("", "moves/")),
        f"players/{mia.id}/sign-ins/",
        *(f"classrooms/{room}/{report}/" for report in ("progress", "facts")),
    ]


def add_league(head):
    """Its first week is played, and its second is not."""
    room = head.post("classrooms/", {"name": "6C", "year": "6"})["id"]
    for name in "Ada", "Bo", "Cy":
        add_pupil(head, name, "Roy", classroom=room)
    league = {
        "name": "League",
        "best_of": 1,
        "settings": {"rules": {"game": "climbup", "turns": 2}, "rounds": 1},
        "divisions": [{"name": "Year 6", "years": ["6"]}],
        "dates": [{}, {}],
    }
    made = head.post("competitions/", league)
    played, to_come = (f"tournaments/{id}/" for id in made["tournaments"])
    head.post(f"{played}start/", status=202)
    [game] = wait_for(lambda: head.list(f"games/?tournament={made['tournaments'][0]}"))
    head.play_out(game)
    wait_for(lambda: head.get(played)["status"] == "finished")
    path = f"competitions/{made['id']}/"
    return [path, f"{path}standings/", f"{path}class-standings/", f"{played}standings/", to_come]


def add_leavers(head):
    """One has left, and the other is erased. Their game stays."""
    left, erased = (add_pupil(head, name, "Gone") for name in ("Lou", "Eve"))
    game = head.play_out(head.start_game([left, erased], {"game": "climbup", "turns": 2}))
    head.patch(f"players/{left}/", {"status": "left"})
    head.delete(f"players/{erased}/")
    return ["players/?status=left", f"games/{game['id']}/"]


def add_practice(laptop, head):
    """Enough right answers in warm-ups for some stars, and a game of Times."""
    room = head.post("classrooms/", {"name": "3A", "year": "3"})["id"]
    id = add_pupil(head, "نور", "حداد", classroom=room, language="ar")
    noor = laptop.sign_in(code=head.get(f"players/{id}/card/")["code"])
    for _ in range(6):
        warm_up = noor.post("warm-ups/", {})
        answers = [
            {"question": number, "value": each["answer"], "milliseconds": 1500}
            for number, each in enumerate(warm_up["questions"])
        ]
        noor.post(f"warm-ups/{warm_up['id']}/answers/", {"answers": answers}, 200)
    today = noor.get("me/today/")
    assert today["stars"]
    noor.post("auth/logout/", status=204)
    times = head.play_out(
        head.start_game([id], {"game": "climbup", "variant": "times", "turns": 2})
    )
    period = f"since={today['date']}&until={today['date']}"
    return [
        f"players/{id}/",
        f"answers/?player={id}&page_size=1000",
        f"games/{times['id']}/",
        f"classrooms/{room}/days/?{period}",
        f"growth/?by=classroom&{period}",
    ]


def add_cup(laptop, head):
    """The school joins a district, and year 7 plays for its cup."""
    room = head.post("classrooms/", {"name": "7D", "year": "7"})["id"]
    for name in "Ivy", "Jo":
        add_pupil(head, name, "Ito", classroom=room)
    arguments = "createdistrict", "North", "--username", "lead", "--school", "Hill"
    laptop.run(*arguments, MATHPRO_PASSWORD=PASSWORD).check_returncode()
    cup = {
        "name": "District Cup",
        "settings": {"rules": {"game": "climbup", "turns": 2}, "rounds": 1},
        "divisions": [{"name": "Year 7", "years": ["7"]}],
    }
    made = laptop.sign_in(username="lead", password=PASSWORD).post("cups/", cup)
    [part] = made["competitions"]
    [id] = head.post(f"competitions/{part['id']}/start/", status=202)["tournaments"]
    [game] = wait_for(lambda: head.list(f"games/?tournament={id}"))
    head.play_out(game)
    path = f"cups/{made['id']}/"
    wait_for(lambda: head.list(f"{path}standings/") and not head.get(path)["is_counting"])
    return [path, f"{path}standings/", f"tournaments/{id}/"]


def add_colleagues(head):
    """A teacher, and another server, whose webhook is off so that nothing is ever sent."""
    head.post("staff/", {"username": "kit"})
    wanted = {"url": "https://dashboard.invalid/", "events": ["player.erased"]}
    head.patch(f"webhooks/{head.post('webhooks/', wanted)['id']}/", {"active": False})
    return ["webhooks/"]


def main(release):
    target = ROOT / "tests/data/releases" / release
    with tempfile.TemporaryDirectory() as folder, Stack(folder) as laptop:
        head = laptop.start()
        paths, finished = fill(laptop, head)
        key = head.post("api-keys/", {"name": "Office", "read_only": True})["key"]
        files = {
            "answers.json": {path: head.get(path) for path in [*paths, "api-keys/"]},
            # It opens nothing but this backup's made-up school.
            "api-key.json": key,
            "record.json": head.get(f"games/{finished['id']}/record/"),
            "openapi.json": head.http.get(f"{laptop.origin}/api/schema/?format=json").json(),
        }
        target.mkdir(parents=True)
        for name, content in files.items():
            (target / name).write_text(json.dumps(content, indent=1) + "\n")
        laptop.run("backup", target / "backup.zip").check_returncode()


if __name__ == "__main__":
    main(sys.argv[1])
