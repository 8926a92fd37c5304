"""A pupil's own stream, and the board's. Both send the latest state, and may skip earlier ones."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Self
from uuid import UUID

from django.db.models import Q

from games.models import IN_PROGRESS, Seat, store
from games.streams.events import EVENT, Stamp, pupil_topic, state_event
from mathpro.core import sql
from mathpro.core.errors import NotFound
from mathpro.core.events import Event
from mathpro.core.feeds import Feed, frame
from tournaments.models import UNDER_WAY, Entrant, Tournament
from tournaments.streams.events import BOARD_EVENT, board_event, board_topic, round_event

# Ended games are remembered a while, so that a late event of one is not taken for a new game.
ENDED_REMEMBERED = 8

Stamps = dict[str, int | str]
"""The revision of each game in progress, and the fingerprint of each tournament under way."""


class PlayerFeed(Feed):
    def __init__(self, player_id: UUID) -> None:
        super().__init__(pupil_topic(player_id))
        self.player_id = player_id
        self.games: dict[str, Stamp] = {}
        self.tournaments: dict[str, tuple[str, bool]] = {}

    def catch_up(self) -> bytes:
        entered = Tournament.objects.filter(
            Q(status__in=UNDER_WAY) | Q(id__in=self._open_tournaments()),
            entrants__player_id=self.player_id,
        )
        found = [round_event(tournament, []) for tournament in entered]
        seats = Seat.objects.filter(player_id=self.player_id, game__status__in=IN_PROGRESS)
        playing = seats.order_by("game__created_at").values_list("game_id", flat=True)
        for game_id in dict.fromkeys([*map(UUID, self._open_games()), *playing]):
            if seated := store.load_game(game_id):
                found.append(state_event(seated))
        # The database is the truth, even where a restored backup has put it behind the client.
        in_database = {event.subject: event.stamp[0] for event in found}
        self.games = {
            id: stamp
            for id, stamp in self.games.items()
            if in_database.get(id, stamp.revision if stamp.has_ended else None) == stamp.revision
        }
        self.tournaments = {id: held for id, held in self.tournaments.items() if id in in_database}
        return b"".join([self.take(event) for event in found])

    def take(self, event: Event) -> bytes:
        is_new = self._note_game(event) if event.name == EVENT else self._note_tournament(event)
        return frame(event.name, event.data) if is_new else b""

    def _note_game(self, event: Event) -> bool:
        stamp, held = Stamp(*event.stamp), self.games.get(event.subject)
        if held and stamp[:2] <= held[:2]:
            return False
        self.games[event.subject] = stamp
        if stamp.has_ended:
            for id in [id for id, each in self.games.items() if each.has_ended][:-ENDED_REMEMBERED]:
                del self.games[id]
        return True

    def _note_tournament(self, event: Event) -> bool:
        held = self.tournaments.get(event.subject)
        self.tournaments[event.subject] = tuple(event.stamp)
        return held != self.tournaments[event.subject]

    def _open_games(self) -> Stamps:
        return {id: stamp.revision for id, stamp in self.games.items() if not stamp.has_ended}

    def _open_tournaments(self) -> Stamps:
        return {id: stamp for id, (stamp, under_way) in self.tournaments.items() if under_way}

    @classmethod
    def survey(cls, feeds: Sequence[Self]) -> dict[UUID, Stamps]:
        players = sql.ids({feed.player_id for feed in feeds})
        stamps: dict[UUID, Stamps] = defaultdict(dict)
        seats = Seat.objects.filter(player_id__in=players, game__status__in=IN_PROGRESS)
        for player, game, revision in seats.values_list("player_id", "game_id", "game__revision"):
            stamps[player][str(game)] = revision
        entrants = Entrant.objects.filter(player_id__in=players, tournament__status__in=UNDER_WAY)
        entries = list(entrants.values_list("player_id", "tournament_id"))
        tournaments = Tournament.objects.filter(id__in={id for _, id in entries})
        events = {tournament.id: round_event(tournament, []) for tournament in tournaments}
        for player, id in entries:
            stamps[player][events[id].subject] = events[id].stamp[0]
        return stamps

    def agrees_with(self, survey: dict[UUID, Stamps]) -> bool:
        return survey.get(self.player_id, {}) == self._open_games() | self._open_tournaments()


class BoardFeed(Feed):
    def __init__(self, tournament_id: UUID) -> None:
        super().__init__(board_topic(tournament_id))
        self.tournament_id = tournament_id
        self.stamp = ""

    def catch_up(self) -> bytes:
        for tournament in Tournament.objects.filter(id=self.tournament_id):
            return self.take(board_event(tournament))
        raise NotFound

    def take(self, event: Event) -> bytes:
        held, self.stamp = self.stamp, event.stamp
        return b"" if held == event.stamp else frame(BOARD_EVENT, event.data)

    @classmethod
    def survey(cls, feeds: Sequence[Self]) -> dict[UUID, str]:
        watched = Tournament.objects.filter(id__in={feed.tournament_id for feed in feeds})
        return {tournament.id: board_event(tournament).stamp for tournament in watched}

    def agrees_with(self, survey: dict[UUID, str]) -> bool:
        return survey.get(self.tournament_id) == self.stamp
