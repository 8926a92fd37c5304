import math
import time
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Table

from games.models import Game, GameStatus
from games.rules import parse_rules
from mathpro.core.upgrades import migrate
from mathpro.schools.access import Caller
from mathpro.schools.models import Bot, Classroom, Player, School
from mathpro.schools.services import codes
from mathpro.schools.services.passwords import generate_password
from mathpro.schools.services.players import add_players
from mathpro.schools.services.schools import create_school
from mathpro.server import addresses, processes
from tournaments.formats.base import MAX_ENTRANTS
from tournaments.models import Tournament, TournamentStatus
from tournaments.services.controls import start_tournament
from tournaments.services.entrants import enter_players
from tournaments.services.tournaments import create_tournament

CLASS_SIZE = 30


class Command(BaseCommand):
    help = "Serve from a throw-away database, play a tournament of bots, and print its standings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=int, default=120, help="how many bots")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
        parser.add_argument("--exit", action="store_true", help="stop after the standings")

    def handle(self, *args: Any, players: int, port: int, exit: bool, **options: Any) -> None:
        if not 2 <= players <= MAX_ENTRANTS:
            raise CommandError(f"--players must be from 2 to {MAX_ENTRANTS:,}.")
        host, port = processes.claim_port("127.0.0.1", port)
        migrate()
        if School.objects.exists():
            raise CommandError("The demo needs its own database. Run it as: mathpro demo")
        password = generate_password()
        organiser = create_school(name="Demo school", username="organiser", password=password)
        caller = Caller.for_staff(organiser)
        console = Console(highlight=False, markup=False)

        def show() -> bool:
            pupil, bots = _enrol(caller, players)
            tournament = _play(console, caller, bots)
            console.print(_standings(tournament))
            if not exit:
                [origin] = addresses.origins(host, port)
                console.print(_invitation(origin, password, pupil, tournament), soft_wrap=True)
            return not exit

        processes.serve_here(host, port, show)


def _enrol(caller: Caller, count: int) -> tuple[Player, list[Player]]:
    classrooms = Classroom.objects.bulk_create(
        Classroom(school_id=caller.school_id, name=f"Class {number + 1}", year="4")
        for number in range(math.ceil(count / CLASS_SIZE))
    )
    kinds = [Bot.STEADY, Bot.BOLD]
    bots = [
        Player(
            first_name=kinds[number % 2].label,
            last_name=f"Bot {number + 1}",
            bot=kinds[number % 2],
            classroom=classrooms[number // CLASS_SIZE],
        )
        for number in range(count)
    ]
    pupil = Player(first_name="Demo", last_name="Pupil", classroom=classrooms[0])
    add_players(caller.school_id, [pupil, *bots])
    return pupil, bots


def _play(console: Console, caller: Caller, bots: list[Player]) -> Tournament:
    rules = parse_rules({"game": "rummyup", "turns": 4})
    tournament = create_tournament(caller, name="Demo Cup", rules=rules, break_seconds=0)
    enter_players(caller, tournament.id, players=[bot.id for bot in bots])
    start_tournament(caller, tournament.id)
    finished = Game.objects.filter(tournament_id=tournament.id, status=GameStatus.FINISHED)
    games = tournament.rounds * math.ceil(len(bots) / tournament.table_size)
    with Progress(console=console) as progress:
        bar = progress.add_task(f"{len(bots)} bots play Rummy Up", total=games)
        while tournament.status != TournamentStatus.FINISHED:
            time.sleep(0.1)
            tournament.refresh_from_db()
            progress.update(bar, completed=finished.count())
    return tournament


def _standings(tournament: Tournament) -> Table:
    table = Table(title=f"{tournament.name}: standings", box=box.SIMPLE)
    table.add_column("Rank", justify="right")
    table.add_column("Name")
    table.add_column("Points", justify="right")
    for row in tournament.standings.select_related("player").order_by("position"):
        table.add_row(str(row.rank), row.player.name, f"{row.points:g}")
    return table


def _invitation(origin: str, password: str, pupil: Player, tournament: Tournament) -> str:
    return "\n".join(
        [
            f"Sign in and play at {origin}/",
            f"  as a pupil        code: {codes.code_of(pupil)}",
            f"  as the organiser  username: organiser  password: {password}",
            f"The projector's board: {origin}/#board={tournament.board_key}",
            f"The API's docs: {origin}/api/docs/",
            "Press Ctrl-C to stop. Nothing is kept.",
        ]
    )
