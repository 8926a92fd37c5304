"""The SQL of a move: one read, then one write that succeeds only if nothing came between.

It is written by hand because the ORM takes longer to build these statements than the database
takes to run them. The columns come from the models.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

from django.db import transaction
from django.db.models.base import Model, ModelState

from games.models import Game, Move, Roll, Seat
from games.models.seated_game import PLAYER_COLUMNS, SeatedGame, SeatedPlayer
from games.rules import ranks
from mathpro.core import sql

M = TypeVar("M", bound=Model)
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


def _values(row: object, columns: Sequence[str]) -> list[Any]:
    return [getattr(row, column) for column in columns]


@cache
def _players(postgresql: bool) -> str:
    """The players of a row of `games_game`, as the text of a JSON list."""
    # Not a join, which PostgreSQL may plan as a scan of every player while its statistics lag.
    columns = ", ".join(["number", *PLAYER_COLUMNS])
    player = f"({columns}) FROM schools_player WHERE id = player_id"
    if postgresql:
        players = f"json_agg((SELECT json_build_array{player}))"
    else:
        # Whether a subquery's JSON is still JSON or only text depends on SQLite's version.
        players = f"json_group_array(json((SELECT json_array{player})))"
    return f"(SELECT CAST({players} AS text) FROM games_seat WHERE game_id = games_game.id)"


@cache
def _select(postgresql: bool) -> str:
    return f"""
        SELECT {sql.quoted(_GAME_COLUMNS)},
            (SELECT value FROM games_secret WHERE game_id = games_game.id), {_players(postgresql)}
        FROM games_game WHERE id = %s
    """


@cache
def _update(conditions: str) -> str:
    changes = ", ".join(f"{column} = %s" for column in Game.CHANGED_BY_MOVES)
    return f"""
        UPDATE games_game SET revision = revision + 1, {changes}
        WHERE id = %s AND revision = %s {conditions} RETURNING id
    """


@cache
def _save_at_once(conditions: str, *, has_roll: bool) -> str:
    game, move = f"game AS ({_update(conditions)})", f"{_INSERT_MOVE} FROM game RETURNING id"
    if not has_roll:
        return f"WITH {game} {move}"
    return f"WITH {game}, move AS ({move}) {_INSERT_ROLL}, move.id FROM move RETURNING id"


_INSERT_MOVE = f"""
    INSERT INTO games_move ({sql.quoted(_MOVE_COLUMNS)}) SELECT {sql.slots(_MOVE_COLUMNS)}
"""
_INSERT_ROLL = f"""
    INSERT INTO games_roll ({sql.quoted(_ROLL_COLUMNS)}, move_id) SELECT {sql.slots(_ROLL_COLUMNS)}
"""
_ANY_IN_PROGRESS = """
    SELECT 1 FROM games_game WHERE tournament_id = %s AND status IN ('playing', 'paused') LIMIT 1
"""


def quickly(model: type[M], **columns: Any) -> M:
    """A model instance from all its columns, without `__init__`, which was 5% of a move's work."""
    row = model.__new__(model)
    vars(row).update(columns, _state=ModelState())
    return row


def load_game(game_id: UUID) -> SeatedGame | None:
    """A game with its players and secret, from one snapshot. Takes no lock."""
    for *columns, secret, seats in sql.run(_select(sql.is_postgresql()), [game_id]):
        values = [
            read(value) if read else value
            for read, value in zip(_GAME_READERS, columns, strict=True)
        ]
        game = quickly(Game, **dict(zip(_GAME_COLUMNS, values, strict=True)))
        game._state.adding = False
        players = [
            SeatedPlayer.from_columns(UUID(id), *rest)
            for _, id, *rest in sorted(sql.as_json(seats))
        ]
        return SeatedGame(game, game.position(), players, bytes(secret), seats)
    return None


def is_as_remembered(seated: SeatedGame) -> sql.Condition:
    """For a game that was read some time ago: all that its revision does not vouch for.

    A player changes without it. And a restore can take it back, to be reached again another way.
    """
    return sql.Condition(
        f"status = 'playing' AND version = %s AND {_players(sql.is_postgresql())} = %s",
        [seated.game.version, seated.players_as_read],
    )


def save_moves(
    game: Game, made: Sequence[MoveAndRoll], only_if: Sequence[sql.Condition] = ()
) -> bool:
    """Save a game and its new moves, all or nothing.

    False if it changed since it was read, or a condition fails. The UPDATE takes the game's row
    lock, and the unique move and roll numbers back it up.
    """
    change = [*_values(game, Game.CHANGED_BY_MOVES), game.id, game.revision]
    change += [value for each in only_if for value in each.params]
    conditions = "".join([f" AND {each.sql}" for each in only_if])
    if len(made) == 1 and sql.is_postgresql():
        # One statement is its own transaction, which saves four round trips.
        move, roll = made[0]
        change += _values(move, _MOVE_COLUMNS)
        if roll:
            change += _values(roll, _ROLL_COLUMNS)
        saved = bool(sql.run(_save_at_once(conditions, has_roll=bool(roll)), change))
    else:
        with transaction.atomic(savepoint=False):
            saved = bool(sql.run(_update(conditions), change))
            for move, roll in made if saved else ():
                [(move_id,)] = sql.run(f"{_INSERT_MOVE} RETURNING id", _values(move, _MOVE_COLUMNS))
                if roll:
                    sql.run(
                        f"{_INSERT_ROLL}, %s RETURNING id", [*_values(roll, _ROLL_COLUMNS), move_id]
                    )
    if saved:
        game.revision += 1
    return saved


def save_results(seated: SeatedGame) -> None:
    """Copy each seat's score and rank from the position. Hold the game's lock."""
    results = [
        {"score": seat.score, "rank": rank, "resigned": seat.resigned}
        for seat, rank in zip(seated.state.seats, ranks(seated.state), strict=True)
    ]
    rows = [
        {"game_id": seated.game.id, "number": number, "player_id": player.id, **result}
        for number, (player, result) in enumerate(zip(seated.players, results, strict=True))
    ]
    # Every seat is there already, but an upsert is the one bulk update that both databases share.
    changes = ", ".join(f'"{column}" = excluded."{column}"' for column in results[0])
    sql.Insert(Seat, rows, on_conflict=f"(game_id, number) DO UPDATE SET {changes}").run()


def any_in_progress(tournament_id: UUID) -> bool:
    return bool(sql.run(_ANY_IN_PROGRESS, [tournament_id]))
