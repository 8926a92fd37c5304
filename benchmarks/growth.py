"""How costs grow with the length of a game, the stored rolls and the entrants."""

import argparse
import itertools
import statistics
import time

import psycopg

from benchmarks.school import import_pupils, running
from tests.support.calls import next_move
from tests.support.stack import wait_for

SAMPLE = 400
LONG_GAME = 5000
# Copies of one finished game, since playing a million rolls would take an hour.
FILL = """
    CREATE TEMP TABLE copies AS SELECT gen_random_uuid() AS id FROM generate_series(1, {copies});
    INSERT INTO games_game SELECT (jsonb_populate_record(g, jsonb_build_object('id', c.id))).*
        FROM games_game g, copies c WHERE g.id = '{game}';
    INSERT INTO games_secret (game_id, value) SELECT id, '' FROM copies;
    INSERT INTO games_seat (game_id, number, player_id, resigned)
        SELECT c.id, number, player_id, false FROM games_seat, copies c WHERE game_id = '{game}';
    INSERT INTO games_move (game_id, number, round, seat, action, by, at, dice, points, score)
        SELECT c.id, number, round, seat, action, by, at, dice, points, score
        FROM copies c, games_move WHERE game_id = '{game}';
    INSERT INTO games_roll
        (move_id, game_id, number, salt, faces, outcome, school_id, player_id, at)
        SELECT new.id, new.game_id, r.number, salt, faces, outcome, school_id, player_id, r.at
        FROM games_roll r JOIN games_move old ON old.id = r.move_id AND old.game_id = '{game}'
        JOIN games_move new ON new.number = old.number JOIN copies c ON c.id = new.game_id;
"""


def play(head, game, moves):
    """The game afterwards, and the median milliseconds of its last moves."""
    times = []
    for _ in range(moves):
        began = time.perf_counter()
        game = head.post(f"games/{game['id']}/moves/", next_move(game))["game"]
        times.append(time.perf_counter() - began)
    return game, 1000 * statistics.median(times[-SAMPLE:])


def fill(stack, head, player, rolls):
    model = head.play_out(head.start_game([player], {"game": "climbup", "turns": 50}))
    with psycopg.connect(stack.env["DATABASE_URL"], autocommit=True) as database:
        database.execute(FILL.format(game=model["id"], copies=rolls // 50))
        database.execute("VACUUM ANALYZE")
        database.execute("CHECKPOINT")
        return database.execute("SELECT count(*) FROM games_roll").fetchone()[0]


def moves(rolls):
    with running(embedded=False) as (stack, head):
        player = head.post("players/", {"first_name": "Ann"})["id"]
        endless = {"game": "climbup", "target": 10_000}
        play(head, head.start_game([player], endless), SAMPLE)
        game, early = play(head, head.start_game([player], endless), SAMPLE)
        _, late = play(head, game, LONG_GAME - SAMPLE)
        stored = fill(stack, head, player, rolls)
        _, full = play(head, head.start_game([player], endless), SAMPLE)
    print(
        f"a move: {early:.2f} ms in a new game, {late:.2f} ms after {LONG_GAME:,} moves,", end=" "
    )
    print(f"{full:.2f} ms with {stored:,} rolls stored")


def rounds(entrants):
    with running(embedded=False) as (_, head):
        classrooms = import_pupils(head, entrants)
        body = {"name": "Cup", "rules": {"game": "rummyup", "turns": 4}, "turn_seconds": None}
        path = f"tournaments/{head.post('tournaments/', body)['id']}/"
        marks = [time.perf_counter()]
        head.post(f"{path}entrants/", {"classrooms": classrooms}, 200)
        marks.append(time.perf_counter())
        head.post(f"{path}start/", status=202)
        wait_for(lambda: head.get(path)["current_round"])
        marks.append(time.perf_counter())
        head.get(f"{path}standings/")
        marks.append(time.perf_counter())
    entering, seating, reading = (end - start for start, end in itertools.pairwise(marks))
    print(
        f"{entrants:,} entrants: entered in {entering:.2f} s, seated in {seating:.2f} s,", end=" "
    )
    print(f"a page of standings in {1000 * reading:.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rolls", type=int, default=1_000_000)
    parser.add_argument("--entrants", type=int, default=2000)
    options = parser.parse_args()
    moves(options.rolls)
    rounds(options.entrants)
    rounds(10 * options.entrants)


if __name__ == "__main__":
    main()
