"""What this app does for the hooks of the apps below it."""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import F, Min, Q, QuerySet

from games.models import Game, GameStatus, Move, Roll, Seat, store
from games.serializers.answers import ExportedAnswers
from games.serializers.games import GameEventShape
from games.serializers.pupils import ExportedGames, GamesInProgress
from games.services import restores
from games.services.fast_moves import move_from_memory
from games.services.sweeps import resign_games
from games.streams.events import EVENT
from games.streams.feeds import PupilsGamesFeed
from mathpro.core import sql
from mathpro.core.feeds import Feed
from mathpro.core.serializers import MAX_NOTE
from mathpro.schools.hooks import Fields, PupilData, TypedText, pupil_data, typed_texts
from mathpro.schools.models import TextKind
from mathpro.schools.services.decisions import Replaced
from mathpro.server.hooks import (
    Backlog,
    FastMoves,
    Restores,
    backlogs,
    fast_moves,
    restored_apps,
)


@pupil_data.supply
class PupilsGames(PupilData):
    """Seats, moves and rolls hold only the pupil's id, so they outlast an erasure."""

    models = (Seat, Move, Roll)
    events = {EVENT: GameEventShape}

    def me_fields(self) -> Fields:
        help_text = "Players only: games in progress, newest first."
        return {"games": GamesInProgress(required=False, help_text=help_text)}

    def feed(self, player_id: UUID) -> Feed:
        return PupilsGamesFeed(player_id)

    def export_fields(self) -> Fields:
        return {"games": ExportedGames(), "answers": ExportedAnswers()}

    def after_erasure(self, player_id: UUID) -> None:
        resign_games(player_id)


@typed_texts.supply
class VoidNotes(TypedText):
    kind, model, field, limit = TextKind.NOTE, Game, "void_reason", MAX_NOTE

    def rows(self, school_id: UUID) -> QuerySet[Any]:
        return super().rows(school_id).filter(status=GameStatus.VOID)

    def also_change(self) -> dict[str, Any]:
        return {"revision": F("revision") + 1}

    def about(self, player_ids: Collection[UUID]) -> Iterable[tuple[UUID, UUID]]:
        seats = Seat.objects.filter(player__in=sql.ids(player_ids), game__status=GameStatus.VOID)
        return seats.values_list("game", "player")


@backlogs.supply
class DueMoves(Backlog):
    def oldest_due(self) -> Mapping[str, datetime | None]:
        return Game.objects.filter(status=GameStatus.PLAYING).aggregate(
            timeouts=Min("deadline"), bots=Min("turn_started_at", filter=Q(bot_to_move=True))
        )


@restored_apps.supply
class RestoredGames(Restores):
    fates = restores.FATES

    def at_risk(self, replaced: Replaced, *, practice_too: bool) -> list[UUID]:
        return restores.at_risk(restores.PRACTICE, replaced, if_unsure=practice_too)

    def replay(self, game_id: UUID) -> bool:
        return restores.replay_practice_game(game_id)

    def pass_revisions(self, replaced: Replaced) -> None:
        restores.pass_revisions(replaced)


@fast_moves.supply
class MovesFromMemory(FastMoves):
    warm_up = staticmethod(store.warm_up)
    make = staticmethod(move_from_memory)
