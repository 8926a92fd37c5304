"""The part of `benchmarks.pairing` that needs a database."""

from time import process_time
from unittest.mock import patch

from django.db import transaction

from games.models import Game, GameStatus, Mover
from games.models.seated_game import seat_games
from games.rules import parse_rules
from games.services.pending_moves import PendingMoves
from mathpro.core.upgrades import migrate
from mathpro.schools.access import Caller
from mathpro.schools.models import Classroom, Player
from mathpro.schools.services.players import add_players
from mathpro.schools.services.schools import create_school
from tests.support.stack import PASSWORD
from tournaments.services import controls, entrants, steps, tournaments
from tournaments.services.locks import lock_tournament

ENTRANTS = 2_000
CLASS_SIZE = 30
ROUNDS = 3
IDLE_CALLS = 200


def found_school(count):
    """A school of so many pupils. Gives its organiser, and its classrooms."""
    migrate()
    head = create_school(name="Hill", username="head", password=PASSWORD)
    caller = Caller.for_staff(head)
    rooms = Classroom.objects.bulk_create(
        Classroom(school=head.school, name=f"Class {n}") for n in range(count // CLASS_SIZE + 1)
    )
    pupils = [Player(first_name=f"{n}", classroom=rooms[n // CLASS_SIZE]) for n in range(count)]
    add_players(caller.school_id, pupils)
    return caller, rooms


def time_rounds():
    caller, rooms = found_school(ENTRANTS)
    rules = parse_rules({"game": "climbup", "turns": 1})
    for format in "points", "swiss":
        tournament = tournaments.create_tournament(
            caller, name="Cup", rules=rules, format=format, rounds=ROUNDS, break_seconds=0
        )
        entrants.enter_players(caller, tournament.id, classrooms=[room.id for room in rooms])
        controls.start_tournament(caller, tournament.id)
        steps.advance_tournament(tournament.id)
        games = Game.objects.filter(tournament_id=tournament.id, status=GameStatus.PLAYING)
        for number in range(1, ROUNDS):
            play_out(games)
            total, locks = time_job(tournament.id)
            print(
                f"{format}, {ENTRANTS:,} entrants, after round {number}: standings and "
                f"{games.count():,} new games in {total:.2f} s of CPU, of which under the write "
                f"lock {locks[0]:.2f} s for the standings and {locks[1]:.2f} s for the games"
            )
    started = process_time()
    for _ in range(IDLE_CALLS):
        steps.sweep_tournaments()
    print(f"An idle sweep: {(process_time() - started) * 1000 / IDLE_CALLS:.1f} ms of CPU")


def play_out(games):
    """Each pupil rolls once and banks."""
    with transaction.atomic():
        for seated in seat_games(list(games.all())):
            pending = PendingMoves(seated)
            while turn := seated.state.turn:
                pending.move("bank" if turn.has_rolled else "roll", by=Mover.PLAYER)
            pending.save()


def time_job(tournament_id):
    """The job's CPU seconds, and those of each transaction in it."""
    locks = []

    def lock_and_time(id):
        began = process_time()
        transaction.on_commit(lambda: locks.append(process_time() - began))
        return lock_tournament(id)

    started = process_time()
    with patch.object(steps, "lock_tournament", lock_and_time):
        steps.advance_tournament(tournament_id)
    return process_time() - started, locks
