"""The public board. Anyone with its key may read it, so it shows no pupil's name or id."""

from datetime import datetime
from typing import Self

from games.models import IN_PROGRESS, Game
from mathpro.core import timekeeper
from mathpro.core.shapes import described_by, one_of, shape
from tournaments.formats.scoring import plain_number
from tournaments.models import Tournament, TournamentStatus
from tournaments.serializers.formats import FormatField
from tournaments.serializers.standings import ClassStandingShape

PLACES = 20


@shape
class BoardPlaceShape:
    rank: int
    alias: str
    points: float


@shape
class BoardShape:
    name: str
    format: str = described_by(FormatField())
    status: str = one_of(TournamentStatus.choices)
    current_round: int
    rounds: int
    next_round_at: datetime | None
    notice: str | None
    tables_playing: int
    standings: list[BoardPlaceShape]
    class_standings: list[ClassStandingShape]
    server_time: datetime

    @classmethod
    def of(cls, tournament: Tournament) -> Self:
        """Three queries. Only `server_time` changes while nothing happens."""
        top = tournament.standings.order_by("position")[:PLACES]
        playing = Game.objects.filter(tournament_id=tournament.id, status__in=IN_PROGRESS)
        return cls(
            name=tournament.name,
            format=tournament.format,
            status=tournament.status,
            current_round=tournament.current_round,
            rounds=tournament.rounds,
            next_round_at=tournament.next_round_at,
            notice=tournament.notice,
            tables_playing=playing.count(),
            standings=[
                BoardPlaceShape(rank=rank, alias=alias, points=plain_number(points))
                for rank, alias, points in top.values_list("rank", "player__alias", "points")
            ],
            class_standings=ClassStandingShape.each_of(tournament),
            server_time=timekeeper.now(),
        )
