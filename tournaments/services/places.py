"""Where one pupil stands in each of their tournaments, and what is next for them."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db.models import Case, Exists, F, Func, JSONField, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.lookups import In

from games.models import IN_PROGRESS, Game, GameStatus
from mathpro.core import sql, timekeeper
from tournaments.formats.registry import FORMATS
from tournaments.formats.scoring import plain_number
from tournaments.models import (
    OUT,
    OVER,
    UNDER_WAY,
    Bye,
    DivisionStanding,
    Entrant,
    EntrantStatus,
    SeatingBatch,
    Standing,
    Table,
    TournamentStatus,
)
from tournaments.serializers.places import DivisionPlaceShape, MyTournamentShape, Next, PlaceShape

CALLED_OFF_IS_NEWS = timedelta(hours=12)
_NEWEST_FIRST = "-tournament__created_at", "tournament_id"
# With the manager's own join, the tournament would be looked up again for each entrant.
_STANDINGS = Standing.of_any_edition.filter(
    tournament=OuterRef("tournament"), edition=OuterRef("tournament__standings_edition")
)
_OWN_ROW = _STANDINGS.filter(player=OuterRef("player"))
_OWN = {name: Subquery(_OWN_ROW.values(name)) for name in ("rank", "points", "games")}
_OF_TOURNAMENT = (
    *("name", "rules", "format", "rounds", "current_round", "finishing"),
    *("next_round_at", "starts_at", "ends_at", "ended_at", "division", "cup_date"),
)


class _Among(In[Any]):
    """With `IN`, PostgreSQL may read a tournament's whole standings to find one class."""

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        (column, _), (select, params) = compiler.compile(self.lhs), compiler.compile(self.rhs)
        return f"{column} = ANY(ARRAY{select})", params


class _AsList(Func):
    function = "json_group_array"
    output_field = JSONField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, template="json_agg(%(expressions)s)::text")


def _ranks_in_class(path: str) -> Subquery:
    """Those of the entrants who have the same class as this one, by `path`."""
    same = {name: OuterRef(OuterRef(name)) for name in ("tournament", path)}
    classmates = Subquery(Entrant.objects.filter(**same).values("player"))
    return Subquery(_STANDINGS.filter(_Among(F("player"), classmates)).values_list(_AsList("rank")))


_WITH_PLACES = sql.Compiled(
    Entrant.objects.order_by(*_NEWEST_FIRST)
    .annotate(
        **{name: F(f"tournament__{name}") for name in _OF_TOURNAMENT},
        **_OWN,
        tournament_status=F("tournament__status"),
        last_position=Subquery(_STANDINGS.order_by("-position").values("position")[:1]),
        is_being_seated=Exists(
            SeatingBatch.objects.filter(round__tournament=OuterRef("tournament"))
        ),
        class_name=Case(
            When(ended_at=None, then="player__classroom__name"), default="kept_classroom_name"
        ),
        class_ranks=Case(
            When(ended_at=None, then=_ranks_in_class("player__classroom")),
            default=_ranks_in_class("kept_classroom_id"),
        ),
    )
    .values_list(
        *("tournament_id", "player_id", "status", "scratched", "tournament_status"),
        *(*_OF_TOURNAMENT, *_OWN, "last_position", "is_being_seated", "class_name", "class_ranks"),
    ),
    "id",
    "bigint",
)


def entries_of(player_id: UUID, *, current: bool) -> QuerySet[Entrant, int]:
    """Their ids, newest first. `current` keeps only what a first screen shows.

    Only ids, because SQLite would work out the rest for every year's entries before it took a page.
    """
    entries = Entrant.objects.filter(player_id=player_id)
    if current:
        entries = Entrant.objects.filter(id__in=_current(entries))
    return entries.order_by(*_NEWEST_FIRST).values_list("id", flat=True)


def _current(entries: QuerySet[Entrant]) -> list[int]:
    """Those under way, the last to finish, any just called off, and the drafts.

    Of a division's drafts, and of its cancelled ones, only one is kept.
    """
    finished = entries.filter(tournament__status=TournamentStatus.FINISHED)
    last = finished.order_by("-tournament__ended_at").values_list("id", flat=True)[:1]
    just_called_off = Q(
        tournament__status=TournamentStatus.CANCELLED,
        tournament__ended_at__gt=timekeeper.now() - CALLED_OFF_IS_NEWS,
    )
    coming = entries.filter(~Q(tournament__status__in=OVER) | just_called_off).order_by(
        F("tournament__next_round_at").asc(nulls_last=True), "tournament__created_at"
    )
    kept: dict[object, int] = {}
    for id, status, division in coming.values_list(
        "id", "tournament__status", "tournament__division"
    ):
        is_in_series = division and status not in UNDER_WAY
        kept.setdefault((division, status) if is_in_series else id, id)
    return [*last, *kept.values()]


def describe_entries(ids: Sequence[int]) -> list[MyTournamentShape]:
    """For one pupil's ids from `entries_of`, in four queries at most."""
    entries = _WITH_PLACES.rows_for(ids)
    if not entries:
        return []
    player_id = entries[0].player_id
    live = [each.tournament_id for each in entries if each.tournament_status in UNDER_WAY]
    tables = _own_tables(player_id, live) if live else {}
    with_bye = _with_bye(player_id, live) if live else set()
    in_division = _division_places(player_id, entries)
    now = timekeeper.now()

    def describe(entry: Any) -> MyTournamentShape:
        id = entry.tournament_id
        own_tables = tables.get(id, [])
        is_ranked = entry.rank is not None and entry.current_round > 0
        playing = [each["game_id"] for each in own_tables if each["status"] in IN_PROGRESS]
        return MyTournamentShape(
            id=id,
            name=entry.name,
            rules=entry.rules,
            status=entry.tournament_status,
            current_round=entry.current_round,
            rounds=entry.rounds,
            next_round_at=entry.next_round_at,
            server_time=now,
            is_self_paced=FORMATS[entry.format].is_self_paced,
            starts_at=entry.starts_at,
            ends_at=entry.ends_at,
            ended_at=entry.ended_at,
            entrant_status=entry.status,
            next=Next.PLAYING if playing else _next(entry, own_tables, id in with_bye),
            game=next(iter(playing), None),
            games=_games_had(entry, own_tables) if own_tables else entry.games or 0,
            rank=entry.rank if is_ranked else None,
            of=entry.last_position + 1 if is_ranked else None,
            points=plain_number(entry.points or 0),
            is_in_cup=entry.cup_date is not None,
            in_class=_class_place(entry),
            in_division=in_division.get(entry.division),
        )

    return [describe(each) for each in entries]


def _own_tables(player_id: UUID, live: list[UUID]) -> dict[UUID, list[Any]]:
    tables = defaultdict(list)
    # Filtering by game too changes no result, but keeps SQLite from reading all the pupil's seats.
    games = Game.objects.filter(tournament_id__in=live).values("id")
    own = Table.objects.filter(
        round__tournament__in=live, game__seats__game__in=games, game__seats__player_id=player_id
    )
    for table in own.values(
        "game_id", "settled", "through_seat", "silent_seats",
        tournament=F("round__tournament"), in_round=F("round__number"), status=F("game__status"),
        seat=F("game__seats__number"), rank=F("game__seats__rank"),
    ):  # fmt: skip
        tables[table["tournament"]].append(table)
    return tables


def _with_bye(player_id: UUID, live: list[UUID]) -> set[UUID]:
    byes = Bye.objects.filter(round__tournament__in=live, player_id=player_id)
    byes = byes.filter(round__number=F("round__tournament__current_round"))
    return set(byes.values_list("round__tournament", flat=True))


def _games_had(entry: Any, tables: list[Any]) -> int:
    """In a self-paced tournament, one that counts for nothing has still used up one of theirs."""
    ended = [each for each in tables if each["status"] not in IN_PROGRESS]
    if FORMATS[entry.format].is_self_paced:
        return len(ended)
    return sum(
        each["status"] == GameStatus.FINISHED and each["seat"] not in each["silent_seats"]
        for each in ended
    )


def _next(entry: Any, tables: list[Any], has_bye: bool) -> Next:
    """For a pupil with no game in progress."""
    format = FORMATS[entry.format]
    if entry.ended_at:
        return Next.DONE
    is_beaten = format.eliminates and not has_bye and _is_knocked_out(entry, tables)
    if entry.status in OUT or entry.scratched or is_beaten:
        return Next.OUT
    is_open = format.is_self_paced and entry.tournament_status in UNDER_WAY
    if is_open and (
        len(tables) >= entry.rounds
        or entry.finishing
        or (entry.ends_at is not None and entry.ends_at <= timekeeper.now())
    ):
        return Next.DONE
    if entry.status == EntrantStatus.ABSENT:
        return Next.ABSENT
    if is_open and entry.tournament_status == TournamentStatus.RUNNING:
        return Next.CAN_START
    return Next.BYE if has_bye else Next.WAITING


def _is_knocked_out(entry: Any, tables: list[Any]) -> bool:
    number = entry.current_round
    for table in tables:
        if table["in_round"] == number:
            if table["settled"]:
                return bool(table["through_seat"] != table["seat"])
            return bool(table["status"] == GameStatus.FINISHED and table["rank"] > 1)
    return number > 0 and not entry.is_being_seated


def _class_place(entry: Any) -> PlaceShape | None:
    if not (entry.games and entry.class_ranks):
        return None
    ahead = sum([rank < entry.rank for rank in entry.class_ranks])
    return PlaceShape(name=entry.class_name or "", rank=1 + ahead, of=len(entry.class_ranks))


def _division_places(player_id: UUID, entries: Sequence[Any]) -> dict[int, DivisionPlaceShape]:
    # A school's own table would be mistaken for the cup's.
    divisions = {each.division for each in entries if each.cup_date is None} - {None}
    if not divisions:
        return {}
    last = DivisionStanding.objects.filter(division=OuterRef("division")).order_by("-position")
    rows = DivisionStanding.objects.filter(player_id=player_id, division__in=divisions)
    placed = rows.select_related("division__competition").annotate(
        last=Subquery(last.values("position")[:1])
    )
    return {
        row.division_id: DivisionPlaceShape(
            name=row.division.name,
            rank=row.rank,
            of=row.last + 1,
            points=plain_number(row.points),
            competition=row.division.competition_id,
            competition_name=row.division.competition.name,
        )
        for row in placed
    }
