"""One game's stream: every move once, in order."""

from collections.abc import Sequence
from typing import Self
from uuid import UUID

from games import access
from games.models import Game
from games.showing import show_stored_move
from games.streams.events import EVENT, Stamp, game_topic, state_event
from mathpro.core import json, sql
from mathpro.core.events import Event
from mathpro.core.feeds import Feed, frame
from mathpro.schools.caller import Caller

MOVES_PER_READ = 200


class GameFeed(Feed):
    def __init__(self, caller: Caller, game_id: UUID, after: int | None) -> None:
        super().__init__(game_topic(game_id))
        self.caller = caller
        self.game_id = game_id
        self.version = after
        self.revision = -1

    def catch_up(self) -> bytes:
        seated = access.get_game(self.caller, self.game_id)
        game = seated.game
        frames = []
        if self.version is not None and self.version < game.version:
            last = min(game.version, self.version + MOVES_PER_READ)
            moves = game.moves.filter(number__gt=self.version, number__lte=last)
            for move in moves.select_related("roll").order_by("number"):
                update = {"move": show_stored_move(seated.state.rules, move), "game": None}
                frames.append(frame(EVENT, json.dumps(update).decode(), move.number))
            self.version = last
            self.is_behind = last < game.version
        if not self.is_behind and (frames or game.revision != self.revision):
            self.version, self.revision = game.version, game.revision
            frames.append(frame(EVENT, state_event(seated).data, game.version))
        return b"".join(frames)

    def take(self, event: Event) -> bytes:
        stamp = Stamp(*event.stamp)
        if self.is_behind or self.version is None:
            return b""
        follows = stamp.version - stamp.is_move
        if follows > self.version:
            self.is_behind = True
        if follows != self.version or not (stamp.is_move or stamp.revision > self.revision):
            return b""
        self.version, self.revision = stamp.version, stamp.revision
        return frame(EVENT, event.data, stamp.version)

    @classmethod
    def survey(cls, feeds: Sequence[Self]) -> dict[UUID, int]:
        games = Game.objects.filter(id__in=sql.ids({feed.game_id for feed in feeds}))
        return dict(games.values_list("id", "revision"))

    def agrees_with(self, survey: dict[UUID, int]) -> bool:
        return survey.get(self.game_id) == self.revision
