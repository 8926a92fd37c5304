from datetime import datetime


class Calls:
    """The API as one caller uses it. Each call checks the status and gives the body."""

    def expect(self, status, method, path, body=None):
        response = self.request(method, path, body)
        assert response.status_code == status, response.content
        if status >= 400:
            assert response.headers["Content-Type"] == "application/problem+json"
        return response.json() if response.content else None

    def get(self, path, status=200):
        return self.expect(status, "GET", path)

    def post(self, path, body=None, status=201):
        return self.expect(status, "POST", path, body)

    def patch(self, path, body, status=200):
        return self.expect(status, "PATCH", path, body)

    def delete(self, path, status=204):
        return self.expect(status, "DELETE", path)

    def list(self, path):
        """Every row of a list, through all its pages."""
        rows = []
        while path:
            page = self.get(path)
            rows += page["results"]
            path = page["next"]
        return rows

    def start_game(self, players, rules=None, **settings):
        ids = [getattr(player, "id", player) for player in players]
        return self.post(
            "games/", {"rules": rules or {"game": "climbup"}, "players": ids, **settings}
        )

    def move(self, game, action, status=201, **fields):
        body = {"action": action, "version": game["version"], **fields}
        return self.post(f"games/{game['id']}/moves/", body, status)

    def play_out(self, game):
        """Move for every seat until the game ends, and give the finished game."""
        while game["turn"]:
            game = self.post(f"games/{game['id']}/moves/", next_move(game))["game"]
        return game


def next_move(game):
    """The body of a cautious legal move."""
    turn = game["turn"]
    action = next(a for a in ("keep", "take_over", "bank", "roll") if a in turn["legal"])
    dice = {"dice": turn["options"][0]} if action == "keep" else {}
    return {"action": action, "version": game["version"], **dice}


def seconds_left(game):
    deadline, now = map(datetime.fromisoformat, (game["turn"]["deadline"], game["server_time"]))
    return (deadline - now).total_seconds()
