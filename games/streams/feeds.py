"""What the streams of games send."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Self
from uuid import UUID

from games import access
from games.models import Game, Seat, store
from games.serializers.games import GameEventShape
from games.serializers.moves import MoveShape
from games.streams.events import EVENT, STAFF, Stamp, game_topic, state_event
from mathpro.core import json, sql
from mathpro.core.events import Event
from mathpro.core.feeds import Feed, frame
from mathpro.schools.access import Caller
from mathpro.schools.streams import pupil_topic

MOVES_PER_READ = 200
# Ended games are remembered a while, so that a late event of one is not taken for a new game.
ENDED_REMEMBERED = 8

_IN_PROGRESS = sql.Compiled(
    Seat.in_progress()
    .order_by("game__created_at")
    .values_list("player_id", "game_id", "game__revision"),
    "player_id",
    "uuid",
)


class GameFeed(Feed):
    """One game's stream: every move once, in order. `version` is the last that the client has."""

    def __init__(self, caller: Caller, game_id: UUID, after: int | None) -> None:
        super().__init__(game_topic(game_id))
        self.caller = caller
        self.game_id = game_id
        self.version = after
        self.revision = -1
        self.reader: set[str] = set()

    def catch_up(self) -> bytes:
        seated = access.get_game(self.caller, self.game_id)
        game = seated.game
        own_seats = access.own_seats(self.caller, seated)
        self.reader = {str(seated.players[seat].id) for seat in own_seats}
        if self.caller.reads_notes:
            self.reader.add(STAFF)
        frames = []
        if self.version is not None and self.version < game.version:
            last = min(game.version, self.version + MOVES_PER_READ)
            moves = game.moves.filter(number__gt=self.version, number__lte=last)
            missed = list(moves.select_related("roll").order_by("number"))
            for move in MoveShape.each_for(own_seats, seated, missed):
                update = GameEventShape(move=move, game=None)
                frames.append(frame(EVENT, json.dumps(update).decode(), move.number))
            self.version = last
            self.is_behind = last < game.version
        if not self.is_behind and (frames or game.revision != self.revision):
            self.version, self.revision = game.version, game.revision
            event = state_event(seated)
            frames.append(self._frame(event, Stamp(*event.stamp)))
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
        return self._frame(event, stamp)

    def _frame(self, event: Event, stamp: Stamp) -> bytes:
        return frame(EVENT, stamp.data_for(event, self.reader), stamp.version)

    @classmethod
    def survey(cls, feeds: Sequence[Self]) -> dict[UUID, int]:
        games = Game.objects.filter(id__in=sql.ids({feed.game_id for feed in feeds}))
        return dict(games.values_list("id", "revision"))

    def agrees_with(self, survey: dict[UUID, int]) -> bool:
        return survey.get(self.game_id) == self.revision


class PupilsGamesFeed(Feed):
    """The games in `me/stream/`: the latest state of each, which may skip earlier ones."""

    def __init__(self, player_id: UUID) -> None:
        super().__init__(pupil_topic(player_id))
        self.player_id = player_id
        self.reader = {str(player_id)}
        self.sent: dict[str, Stamp] = {}

    def catch_up(self) -> bytes:
        playing = [game for _, game, _ in _IN_PROGRESS.rows_for([self.player_id])]
        ids = dict.fromkeys([*map(UUID, self._revisions_in_progress()), *playing])
        found = [state_event(seated) for id in ids if (seated := store.load_game(id))]
        # The database is the truth, even where a restored backup has put it behind the client.
        stored = {event.subject: Stamp(*event.stamp).revision for event in found}
        self.sent = {
            id: stamp
            for id, stamp in self.sent.items()
            if stored.get(id) == stamp.revision or (stamp.has_ended and id not in stored)
        }
        return b"".join([self.take(event) for event in found])

    def take(self, event: Event) -> bytes:
        if event.name != EVENT:
            return b""
        stamp, held = Stamp(*event.stamp), self.sent.get(event.subject)
        if held and (stamp.revision, stamp.version) <= (held.revision, held.version):
            return b""
        self.sent[event.subject] = stamp
        if stamp.has_ended:
            for id in [id for id, each in self.sent.items() if each.has_ended][:-ENDED_REMEMBERED]:
                del self.sent[id]
        return frame(EVENT, stamp.data_for(event, self.reader))

    def _revisions_in_progress(self) -> dict[str, int]:
        return {id: stamp.revision for id, stamp in self.sent.items() if not stamp.has_ended}

    @classmethod
    def survey(cls, feeds: Sequence[Self]) -> dict[UUID, dict[str, int]]:
        revisions: dict[UUID, dict[str, int]] = defaultdict(dict)
        for player, game, revision in _IN_PROGRESS.rows_for({feed.player_id for feed in feeds}):
            revisions[player][str(game)] = revision
        return revisions

    def agrees_with(self, survey: dict[UUID, dict[str, int]]) -> bool:
        return survey.get(self.player_id, {}) == self._revisions_in_progress()
