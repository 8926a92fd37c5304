"""The SQL of moves: one read, then one write that succeeds only if nothing came between.

It is written by hand because the ORM takes longer to build these statements than the database
takes to run them. The columns come from the models. Each statement serves any number of games,
since PostgreSQL takes longer to start and commit one than to write a move.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connection, transaction
from django.db.models.base import Model

from games.models import Game, Move, Roll, Seat
from games.models.seated_game import PLAYER_COLUMNS, SeatedGame, SeatedPlayer
from games.rules import ranks
from mathpro.core import sql, timekeeper

MoveAndRoll = tuple[Move, Roll | None]

_READERS = {
    "UUIDField": sql.as_id,
    "ForeignKey": sql.as_id,
    "DateTimeField": sql.as_time,
    "JSONField": sql.as_json,
}
_FIELDS = Game._meta.concrete_fields
_GAME_COLUMNS = [field.attname for field in _FIELDS]
_GAME_READERS = [_READERS.get(field.get_internal_type()) for field in _FIELDS]

_MOVE_COLUMNS = sql.columns_of(Move)
_ROLL_COLUMNS = [column for column in sql.columns_of(Roll) if column != "move_id"]
_RUNS_TO_SETTLE_A_PLAN = 7
_WRITTEN = [*Game.CHANGED_BY_MOVES, "id", "revision"]
_REMEMBERED = {"had_version": "integer", "players": "text", "digest": "text", "now": "timestamptz"}


class Unsaved(NamedTuple):
    """A game as its new moves have left it."""

    seated: SeatedGame
    made: Sequence[MoveAndRoll]


def _row(instance: object, columns: Iterable[str]) -> dict[str, Any]:
    values = vars(instance)
    return {column: values[column] for column in columns}


@cache
def _players(postgresql: bool) -> str:
    """The players of a row of `games_game`, as the text of a JSON list."""
    # Not a join, which PostgreSQL may plan as a scan of every player while its statistics lag.
    columns = ", ".join(["number", *PLAYER_COLUMNS])
    player = f"({columns}) FROM schools_player WHERE id = player_id"
    if postgresql:
        players = f"json_agg((SELECT json_build_array{player}) ORDER BY number)"
    else:
        # Whether a subquery's JSON is still JSON or only text depends on SQLite's version.
        players = f"json_group_array(json((SELECT json_array{player})))"
    return f"(SELECT CAST({players} AS text) FROM games_seat WHERE game_id = games_game.id)"


@cache
def _select(postgresql: bool) -> str:
    return f"""
        SELECT {sql.quoted(_GAME_COLUMNS)},
            (SELECT value FROM games_secret WHERE game_id = games_game.id), {_players(postgresql)}
        FROM games_game
    """


def _is_as_remembered(version: str, players: str, digest: str, now: str) -> str:
    """For a move made from memory: all that the game's revision does not vouch for.

    A restore can take that back, to be reached again another way. A player changes without it. And
    the mover's token may have ended, though its holder cannot change.
    """
    return f"""
        AND status = 'playing' AND version = {version}
        AND {_players(sql.is_postgresql())} = {players}
        AND EXISTS (SELECT 1 FROM schools_token WHERE digest = {digest} AND expires_at > {now})
    """


def _from_json(name: str, model: type[Model], columns: Iterable[str], **more: str) -> str:
    """A table made from a parameter, which is a JSON list of rows."""
    meta: Any = model._meta
    types = {column: meta.get_field(column).db_type(connection) for column in columns} | more
    declared = ", ".join(f'"{column}" {type}' for column, type in types.items())
    return f"json_to_recordset(%s) AS {name} ({declared})"


@cache
def _save_on_postgresql(*, from_memory: bool) -> str:
    """A subquery locks each game, and not a join, as in `sql.run_for_each`.

    It finds the game by id alone. Given the status too, a plan may go through every game in play.
    And PostgreSQL expects one row to pass an `=`. Expecting fifty, it would scan to update them.
    """
    conditions, lock = "", "FOR NO KEY UPDATE"
    if from_memory:
        conditions = _is_as_remembered(*(f"asked.{name}" for name in _REMEMBERED))
        lock += " SKIP LOCKED"
    changes = ", ".join(f"{column} = asked.{column}" for column in Game.CHANGED_BY_MOVES)
    return f"""
        WITH asked AS MATERIALIZED (
            SELECT * FROM {_from_json("asked", Game, _WRITTEN, **_REMEMBERED)}
            WHERE revision = (
                SELECT CASE WHEN true {conditions} THEN revision END
                FROM games_game WHERE id = asked.id {lock}
            )
        ), saved AS (
            UPDATE games_game SET revision = asked.revision + 1, {changes}
            FROM asked WHERE games_game.id = asked.id RETURNING games_game.id
        ), move AS (
            INSERT INTO games_move ({sql.quoted(_MOVE_COLUMNS)})
            SELECT * FROM {_from_json("made", Move, _MOVE_COLUMNS)}
            WHERE game_id = ANY (ARRAY(SELECT id FROM saved))
            RETURNING id, game_id AS game, number AS made
        ), roll AS (
            INSERT INTO games_roll ({sql.quoted(_ROLL_COLUMNS)}, move_id)
            SELECT {sql.quoted(_ROLL_COLUMNS)}, move.id
            FROM move JOIN {_from_json("thrown", Roll, _ROLL_COLUMNS, made="integer")}
            ON (game_id, thrown.made) = (move.game, move.made) ORDER BY move.id
        )
        SELECT id FROM saved
    """


@cache
def _update_on_sqlite(*, from_memory: bool) -> str:
    changes = ", ".join(f"{column} = %s" for column in Game.CHANGED_BY_MOVES)
    conditions = _is_as_remembered(*["%s"] * len(_REMEMBERED)) if from_memory else ""
    return f"""
        UPDATE games_game SET revision = revision + 1, {changes}
        WHERE id = %s AND revision = %s {conditions} RETURNING id
    """


_INSERT_MOVE = f"""
    INSERT INTO games_move ({sql.quoted(_MOVE_COLUMNS)})
    VALUES ({sql.slots(_MOVE_COLUMNS)}) RETURNING id
"""
_INSERT_ROLL = f"""
    INSERT INTO games_roll ({sql.quoted(_ROLL_COLUMNS)}, move_id)
    VALUES ({sql.slots(_ROLL_COLUMNS)}, %s)
"""
_ANY_IN_PROGRESS = """
    SELECT 1 FROM games_game WHERE tournament_id = %s AND status IN ('playing', 'paused') LIMIT 1
"""


def load_game(game_id: UUID) -> SeatedGame | None:
    return load_games([game_id]).get(game_id)


def load_games(ids: Collection[UUID]) -> dict[UUID, SeatedGame]:
    """Games with their players and secrets, from one snapshot. Takes no lock."""
    rows = sql.run_for_each(_select(sql.is_postgresql()), "id", "uuid", [id.hex for id in ids])
    return {seated.game.id: seated for seated in map(_seated, rows)}


def _seated(row: Sequence[Any]) -> SeatedGame:
    *columns, secret, seats = row
    values = [
        read(value) if read else value for read, value in zip(_GAME_READERS, columns, strict=True)
    ]
    game = sql.as_read(Game, _GAME_COLUMNS, values, DEFAULT_DB_ALIAS)
    players = [
        SeatedPlayer.from_columns(UUID(id), *rest) for _, id, *rest in sorted(sql.as_json(seats))
    ]
    return SeatedGame(game, game.position(), players, bytes(secret), seats)


def save_moves(unsaved: Sequence[Unsaved], digests: Mapping[UUID, str] | None) -> set[UUID]:
    """Save different games with their new moves, in one commit. Gives the ids of those saved.

    One that has changed since it was read is left out. The write takes each game's row lock, and
    the unique move and roll numbers back it up.

    Moves that were made from memory come with `digests`, of each game's mover's token. They wait
    for no lock: a locked game is left out too, so it holds up no other and nothing can deadlock.
    Without `digests`, give only one game.
    """
    games = [_row(seated.game, _WRITTEN) for seated, _ in unsaved]
    if digests:
        now = timekeeper.now()
        for row, (seated, made) in zip(games, unsaved, strict=True):
            values = row["version"] - len(made), seated.players_as_read, digests[row["id"]], now
            row.update(zip(_REMEMBERED, values, strict=True))
    write = _write_at_once if sql.is_postgresql() else _write_in_turn
    saved = write(games, [each for _, made in unsaved for each in made], from_memory=bool(digests))
    for seated, _ in unsaved:
        seated.game.revision += seated.game.id in saved
    return saved


def _write_at_once(
    games: list[dict[str, Any]], made: list[MoveAndRoll], *, from_memory: bool
) -> set[UUID]:
    """One statement is its own transaction, which saves two round trips."""
    moves = [_row(move, _MOVE_COLUMNS) for move, _ in made]
    rolls = [_row(roll, _ROLL_COLUMNS) | {"made": move.number} for move, roll in made if roll]
    statement = _save_on_postgresql(from_memory=from_memory)
    return {id for (id,) in sql.run(statement, [games, moves, rolls])}


@transaction.atomic(savepoint=False)
def _write_in_turn(
    games: list[dict[str, Any]], made: list[MoveAndRoll], *, from_memory: bool
) -> set[UUID]:
    update = _update_on_sqlite(from_memory=from_memory)
    saved = {row["id"] for row in games if sql.run(update, [*row.values()])}
    for move, roll in made:
        if move.game_id in saved:
            [(move_id,)] = sql.run(_INSERT_MOVE, [*_row(move, _MOVE_COLUMNS).values()])
            if roll:
                sql.run(_INSERT_ROLL, [*_row(roll, _ROLL_COLUMNS).values(), move_id])
    return saved


def warm_up() -> None:
    """Connect, and have PostgreSQL prepare and plan a move's statements. It changes nothing."""
    for _ in range(_RUNS_TO_SETTLE_A_PLAN):
        load_game(UUID(int=0))
        for from_memory in (False, True) if sql.is_postgresql() else ():
            _write_at_once([], [], from_memory=from_memory)


def save_results(ended: Sequence[SeatedGame]) -> None:
    """Copy each seat's score and rank from the position. Hold the games' locks."""
    rows = [
        {"game_id": each.game.id, "number": number, "player_id": player.id}
        | {"score": seat.score, "rank": rank, "resigned": seat.resigned}
        for each in ended
        for number, (player, seat, rank) in enumerate(
            zip(each.players, each.state.seats, ranks(each.state), strict=True)
        )
    ]
    # Every seat is there already, but an upsert is the one bulk update that both databases share.
    changes = ", ".join(
        f'"{column}" = excluded."{column}"' for column in ("score", "rank", "resigned")
    )
    sql.Insert(Seat, rows, on_conflict=f"(game_id, number) DO UPDATE SET {changes}").run()


def any_in_progress(tournament_id: UUID) -> bool:
    return bool(sql.run(_ANY_IN_PROGRESS, [tournament_id]))
