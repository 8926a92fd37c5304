from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from games.services.due_moves import time_out
from tests.support.tournaments import draft_tournament


class Day:
    """A tournament of pupils, in which the test decides each game and when the jobs run."""

    def __init__(self, school, messages, size=4, *, start=True, **settings):
        self.staff, self.messages = school.organiser, messages
        self.pupils = [school.ann, school.ben, school.cleo][:size]
        self.pupils += [school.add_pupil(f"Pupil {n}") for n in range(3, size)]
        self.ids = [pupil.id for pupil in self.pupils]
        settings = {"rules": {"game": "climbup", "turns": 1}} | settings
        self.path = draft_tournament(self.staff, self.ids, **settings)
        self.id = self.path.split("/")[1]
        if start:
            self.press("start")

    def press(self, button, status=202):
        answer = self.staff.post(f"{self.path}{button}/", status=status)
        self.messages.deliver()
        return answer

    def show(self, *names):
        tournament = self.staff.get(self.path)
        return tuple(tournament[name] for name in names) if names else tournament

    def round(self, number=None):
        return self.staff.get(f"{self.path}rounds/{number or self.show()['current_round']}/")

    def seated(self, number=None):
        return {player for table in self.round(number)["tables"] for player in table["players"]}

    def set_status(self, player, status):
        self.staff.patch(f"{self.path}entrants/{player}/", {"status": status})
        self.messages.deliver()

    def statuses(self):
        return [row["status"] for row in self.staff.list(f"{self.path}entrants/")]

    def standings(self, field):
        """One column, in the order that the pupils were entered."""
        rows = {row["player"]["id"]: row for row in self.staff.list(f"{self.path}standings/")}
        return [rows[id][field] for id in self.ids]

    def game(self, table):
        return self.staff.get(f"games/{table['game']}/")

    def play(self, table, winner=None, *, deliver=True):
        """Everyone but the winner resigns. With no winner, all play, and it is a draw."""
        game = self.game(table)
        for seat, player in enumerate(table["players"]):
            if winner not in (None, player):
                game = self.staff.move(game, "resign", seat=seat)["game"]
        self.staff.play_out(game)
        if deliver:
            self.messages.deliver()

    def play_round(self):
        """At each table, whoever was entered first wins."""
        for table in self.round()["tables"]:
            self.play(table, min(table["players"], key=self.ids.index))

    def play_to_the_end(self):
        while self.show("status") != ("finished",):
            self.play_round()

    def time_out(self, table):
        """The clock makes every move that is left."""
        time_out(UUID(table["game"]), watched_until=timezone.now() + timedelta(days=1))

    def void(self, table, status=200, **fields):
        body = {"reason": "Wrong card", **fields}
        answer = self.staff.post(f"games/{table['game']}/void/", body, status)
        self.messages.deliver()
        return answer
