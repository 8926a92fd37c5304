"""Rounds, and whom each table is waiting for."""

from collections import defaultdict
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import Any, Self
from uuid import UUID

from games.models import IN_PROGRESS, GameStatus
from mathpro.core import timekeeper
from mathpro.core.shapes import about, one_of, shape
from mathpro.schools.models import full_name
from tournaments.models import Replay, Round, RoundStatus, Tournament


@shape
class WaitingForShape:
    id: UUID
    name: str
    seat: int
    turn: int = about("Which of the game's turns it is, from 1.")
    deadline: datetime | None


@shape
class TableShape:
    number: int
    game: UUID = about("The game that counts.")
    games: list[UUID] = about("With any replayed, oldest first.")
    status: str = one_of(RoundStatus.choices)
    void: bool = about("Its game was voided without a replay.")
    players: list[UUID] = about("In seat order.")
    names: list[str] = about("In seat order.")
    waiting_for: WaitingForShape | None = about("The player to move.")
    rematch: bool = about("A pair who have met before.")
    through: UUID | None = about("In a knockout, the player who goes on.")

    @classmethod
    def each_of(cls, tournament: Tournament, round: Round) -> list[Self]:
        """In two queries, as plain rows: a teacher's screen polls this for thousands of seats."""
        seats = round.tables.order_by("number", "game__seats__number").values(
            *("id", "number", "game_id", "rematch", "settled", "through_seat", "game__status"),
            *("game__deadline", "game__state__turn__seat", "game__state__round"),
            *("game__seats__player_id", "game__seats__player__first_name"),
            "game__seats__player__last_name",
        )
        tables = {id: list(rows) for id, rows in groupby(seats, itemgetter("id"))}
        replaced = defaultdict(list)
        replays = Replay.objects.filter(table__round=round).order_by("id")
        for table_id, game_id in replays.values_list("table_id", "original_id"):
            replaced[table_id].append(game_id)
        return [cls._of(tournament, rows, replaced[id]) for id, rows in tables.items()]

    @classmethod
    def _of(cls, tournament: Tournament, seats: list[Any], replaced: list[UUID]) -> Self:
        table = seats[0]
        players = [seat["game__seats__player_id"] for seat in seats]
        names = [
            full_name(
                seat["game__seats__player__first_name"], seat["game__seats__player__last_name"]
            )
            for seat in seats
        ]
        status, waiting_for = table["game__status"], None
        if status in IN_PROGRESS:
            seat = table["game__state__turn__seat"]
            waiting_for = WaitingForShape(
                id=players[seat],
                name=names[seat],
                seat=seat,
                turn=table["game__state__round"],
                deadline=table["game__deadline"] if status == GameStatus.PLAYING else None,
            )
        # Until a recount has seen it, a game that eliminates may turn out to need a replay.
        may_be_replayed = tournament.get_format().eliminates and not table["settled"]
        is_open = status in IN_PROGRESS or may_be_replayed
        return cls(
            number=table["number"],
            game=table["game_id"],
            games=list(dict.fromkeys([*replaced, table["game_id"]])),
            status=RoundStatus.PLAYING if is_open else RoundStatus.FINISHED,
            void=status == GameStatus.VOID,
            players=players,
            names=names,
            waiting_for=waiting_for,
            rematch=table["rematch"],
            through=None if table["through_seat"] is None else players[table["through_seat"]],
        )


@shape
class WalkoverShape:
    player: UUID
    opponent: UUID = about("Absent or withdrawn.")


@shape
class RoundSummaryShape:
    number: int
    status: str = one_of(RoundStatus.choices)
    table_count: int
    tables_playing: int
    note: str | None = about("Says when a rematch was forced.")

    @classmethod
    def counting(cls, round: Round, *, tables: int, playing: int, rematches: int) -> Self:
        where = "1 table" if rematches == 1 else f"{rematches} tables"
        note = f"A rematch was forced at {where}: those here could not all have a new opponent."
        return cls(
            number=round.number,
            status=round.status,
            table_count=tables,
            tables_playing=playing,
            note=note if rematches else None,
        )


@shape
class RoundShape(RoundSummaryShape):
    tables: list[TableShape]
    byes: list[UUID] = about("With those given a walkover.")
    walkovers: list[WalkoverShape]
    server_time: datetime

    @classmethod
    def of(cls, tournament: Tournament, round: Round) -> Self:
        tables = TableShape.each_of(tournament, round)
        byes = list(round.byes.order_by("id").values_list("player_id", "opponent_id"))
        summary = RoundSummaryShape.counting(
            round,
            tables=len(tables),
            playing=sum(table.status == RoundStatus.PLAYING for table in tables),
            rematches=sum(table.rematch for table in tables),
        )
        return cls(
            **vars(summary),
            tables=tables,
            byes=[player for player, _ in byes],
            walkovers=[
                WalkoverShape(player=player, opponent=other) for player, other in byes if other
            ],
            server_time=timekeeper.now(),
        )
