"""What this app does for the hooks of the apps below it."""

from collections.abc import Mapping
from datetime import datetime
from uuid import UUID

from django.db.models import Min, Q

from games.models import Game, GameStatus, Move, Roll, Seat
from games.serializers.pupils import ExportedGames, GamesInProgress
from games.services.erasure import remove_mentions, resign_games
from games.streams.feeds import PupilsGamesFeed
from mathpro.core.feeds import Feed
from mathpro.schools.hooks import Erasure, Fields, PupilData, pupil_data
from mathpro.server.hooks import Backlog, backlogs


@pupil_data.supply
class PupilsGames(PupilData):
    """Seats, moves and rolls hold only the pupil's id, so they outlast an erasure."""

    models = (Seat, Move, Roll)

    def me_fields(self) -> Fields:
        help_text = "Players only: games in progress, newest first."
        return {"games": GamesInProgress(required=False, help_text=help_text)}

    def feed(self, player_id: UUID) -> Feed:
        return PupilsGamesFeed(player_id)

    def export_fields(self) -> Fields:
        return {"games": ExportedGames()}

    def erase(self, erasure: Erasure) -> None:
        remove_mentions(erasure)

    def after_erasure(self, player_id: UUID) -> None:
        resign_games(player_id)


@backlogs.supply
class DueMoves(Backlog):
    def oldest_due(self) -> Mapping[str, datetime | None]:
        return Game.objects.filter(status=GameStatus.PLAYING).aggregate(
            timeouts=Min("deadline"), bots=Min("turn_started_at", filter=Q(bot_to_move=True))
        )
