"""The public board. Anyone with its key may read it, so it shows no pupil's name or id."""

from datetime import datetime
from typing import Any, Self

from django.db.models import QuerySet
from rest_framework.serializers import DictField

from games.models import IN_PROGRESS, Game
from mathpro.core import timekeeper
from mathpro.core.shapes import about, described_by, one_of, shape
from tournaments.formats.registry import DEFAULT_FORMAT
from tournaments.formats.scoring import plain_number, shared_ranks
from tournaments.models import (
    OVER,
    UNDER_WAY,
    Competition,
    Division,
    Tournament,
    TournamentStatus,
    placed_in,
    standings_of,
)
from tournaments.models.tournaments import NOTICE_CODES
from tournaments.serializers.brackets import BracketShape
from tournaments.serializers.competitions import overall_status
from tournaments.serializers.formats import FormatField
from tournaments.serializers.standings import ClassStandingShape

PLACES = 20
BRACKET_ROUNDS = 3


@shape
class BoardPlaceShape:
    rank: int
    alias: str
    points: float

    @classmethod
    def top_of(cls, standings: QuerySet[Any]) -> list[Self]:
        top = standings.order_by("position").values_list("rank", "player__alias", "points")[:PLACES]
        return [
            cls(rank=rank, alias=alias, points=plain_number(points)) for rank, alias, points in top
        ]


@shape
class BoardTournamentShape:
    name: str
    format: str = described_by(FormatField())
    status: str = one_of(TournamentStatus.choices)
    current_round: int
    rounds: int
    next_round_at: datetime | None
    ends_at: datetime | None
    is_self_paced: bool
    notice: str | None
    notice_code: str | None = one_of(NOTICE_CODES, allow_null=True)
    notice_params: dict[str, Any] = described_by(DictField())
    tables_playing: int
    standings: list[BoardPlaceShape]
    bracket: BracketShape | None = about("For a knockout.")

    @classmethod
    def fields_of(cls, tournament: Tournament) -> dict[str, Any]:
        format = tournament.get_format()
        playing = Game.objects.filter(tournament_id=tournament.id, status__in=IN_PROGRESS)
        bracket = (
            BracketShape.of(tournament, last_rounds=BRACKET_ROUNDS, aliases=True)
            if format.eliminates
            else None
        )
        shown = BoardTournamentShape(
            name=tournament.name,
            format=tournament.format,
            status=tournament.status,
            current_round=tournament.current_round,
            rounds=tournament.rounds,
            next_round_at=tournament.next_round_at,
            ends_at=tournament.ends_at,
            is_self_paced=format.is_self_paced,
            notice=tournament.notice.text,
            notice_code=tournament.notice.code,
            notice_params=tournament.notice.params,
            tables_playing=playing.count(),
            standings=BoardPlaceShape.top_of(standings_of(tournament.id)),
            bracket=bracket,
        )
        return vars(shown)


@shape
class BoardDivisionShape:
    name: str
    tournament_count: int
    tournament: BoardTournamentShape | None = about(
        "The one under way, or else the last to finish."
    )
    standings: list[BoardPlaceShape] = about("By placing points.")

    @classmethod
    def of(cls, division: Division, tournaments: list[Any]) -> Self:
        under_way = [each for each in tournaments if each.status in UNDER_WAY]
        finished = [each for each in tournaments if each.status == TournamentStatus.FINISHED]
        latest = under_way or sorted(finished, key=lambda each: each.ended_at)
        shown = latest and Tournament.objects.filter(id=latest[-1].id).first()
        return cls(
            name=division.name,
            tournament_count=len(tournaments),
            tournament=BoardTournamentShape(**BoardTournamentShape.fields_of(shown))
            if shown
            else None,
            standings=BoardPlaceShape.top_of(division.standings.all()),
        )


@shape
class BoardShape(BoardTournamentShape):
    """A tournament's board, or a competition's.

    A competition's has `divisions`. Its `rounds` are its tournaments, of which `current_round` are
    over, and `next_round_at` is when the next of them starts.
    """

    class_standings: list[ClassStandingShape]
    divisions: list[BoardDivisionShape] | None
    server_time: datetime

    @classmethod
    def of(cls, contest: Tournament | Competition) -> Self:
        """Only `server_time` changes while nothing happens."""
        if isinstance(contest, Competition):
            fields = _fields_of_competition(contest)
        else:
            fields = cls.fields_of(contest) | {"divisions": None}
        classes = ClassStandingShape.each_of(placed_in(contest))
        return cls(**fields, class_standings=classes, server_time=timekeeper.now())


def _fields_of_competition(competition: Competition) -> dict[str, Any]:
    columns = "id", "division_id", "status", "format", "next_round_at", "ended_at"
    rows = Tournament.objects.filter(division__competition=competition).order_by("created_at")
    tournaments = list(rows.values_list(*columns, named=True))
    divisions = [
        BoardDivisionShape.of(division, own)
        for division in competition.divisions.order_by("id")
        if (own := [each for each in tournaments if each.division_id == division.id])
    ]
    top = sorted(
        (place for each in divisions for place in each.standings), key=lambda place: -place.points
    )[:PLACES]
    starts = [each.next_round_at for each in tournaments if each.status == TournamentStatus.DRAFT]
    summary = BoardTournamentShape(
        name=competition.name,
        format=tournaments[0].format if tournaments else DEFAULT_FORMAT,
        status=overall_status({each.status for each in tournaments}),
        current_round=sum(each.status in OVER for each in tournaments),
        rounds=len(tournaments),
        next_round_at=min(filter(None, starts), default=None),
        ends_at=None,
        is_self_paced=False,
        notice=None,
        notice_code=None,
        notice_params={},
        tables_playing=sum(each.tournament.tables_playing for each in divisions if each.tournament),
        standings=[
            BoardPlaceShape(rank=rank, alias=place.alias, points=place.points)
            for rank, place in zip(shared_ranks(place.points for place in top), top, strict=True)
        ],
        bracket=None,
    )
    return vars(summary) | {"divisions": divisions}
