import csv
from collections import Counter

RULES = {"game": "rummyup", "turns": 2}


def draft_tournament(staff, players, **settings):
    """A tournament with no breaks and these entrants. Gives its path."""
    body = {"name": "Cup", "rules": RULES, "break_seconds": 0} | settings
    path = f"tournaments/{staff.post('tournaments/', body)['id']}/"
    staff.post(f"{path}entrants/", {"players": [getattr(p, "id", p) for p in players]}, 200)
    return path


def start_tournament(staff, players, **settings):
    path = draft_tournament(staff, players, **settings)
    staff.post(f"{path}start/", status=202)
    return path


def check_points_tournament(staff, path, players):
    """It finished with one game for each entrant in each round, and standings equal a recount."""
    tournament = staff.get(path)
    assert tournament["status"] == "finished"
    games = {game["id"]: game for game in staff.list(f"games/?tournament={tournament['id']}")}
    points, wins, best = Counter(), Counter(), Counter()
    for number in range(1, tournament["rounds"] + 1):
        tables = staff.get(f"{path}rounds/{number}/")["tables"]
        seats = [seat for table in tables for seat in games.pop(table["game"])["seats"]]
        assert sorted(seat["player"]["id"] for seat in seats) == sorted(players)
        for seat in seats:
            if not seat["resigned"]:
                player = seat["player"]["id"]
                points[player] += seat["score"]
                wins[player] += seat["rank"] == 1
                best[player] = max(best[player], seat["score"])
    assert games == {}
    merit = {player: (points[player], wins[player], best[player]) for player in players}
    rows = staff.list(f"{path}standings/")
    assert [row["rank"] for row in rows] == sorted(row["rank"] for row in rows)
    assert {
        row["player"]["id"]: (row["rank"], row["points"], *(t["value"] for t in row["tiebreaks"]))
        for row in rows
    } == {p: (1 + sum(other > merit[p] for other in merit.values()), *merit[p]) for p in players}


def results_of(staff, path, filters=()):
    """All that is shown of a tournament's results, less the names that an erasure takes away."""
    tournament = staff.get(path)
    board = staff.get(f"boards/{tournament['board_key']}/")
    shown = {
        "counts": tournament["entrant_counts"],
        "board": [board["class_standings"], [(p["rank"], p["points"]) for p in board["standings"]]],
        "class-standings/?": staff.list(f"{path}class-standings/"),
    }
    for query in "", *filters:
        for name in "standings", "skill-standings", "entrants":
            rows = staff.list(f"{path}{name}/?{query}&page_size=1000")
            shown[f"{name}/?{query}"] = [row | {"player": row["player"]["id"]} for row in rows]
    for name in "standings", "class-standings":
        text = staff.request("GET", f"{path}{name}/?format=csv").getvalue().decode("utf-8-sig")
        rows = csv.DictReader(text.splitlines())
        shown[f"{name}.csv"] = [row | {"name": ""} if "classroom" in row else row for row in rows]
    return shown
