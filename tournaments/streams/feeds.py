"""A pupil's own stream, and the board's. Both send the latest state, and may skip earlier ones."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Self
from uuid import UUID

from django.db.models import Q

from games.models import IN_PROGRESS, Seat, store
from games.streams.events import EVENT, Mark, player_topic, state_news
from mathpro.core import sql
from mathpro.core.errors import NotFound
from mathpro.core.events import News
from mathpro.core.feeds import Feed, frame
from tournaments.models import UNDER_WAY, Entrant, Tournament
from tournaments.streams.events import BOARD_EVENT, board_news, board_topic, round_news

# Ended games are remembered a while, so that late news of one is not taken for a new game.
ENDED_REMEMBERED = 8

Marks = dict[str, int | str]
"""The revision of each game in progress, and the fingerprint of each tournament under way."""


class PlayerFeed(Feed):
    def __init__(self, player_id: UUID) -> None:
        super().__init__(player_topic(player_id))
        self.player_id = player_id
        self.games: dict[str, Mark] = {}
        self.tournaments: dict[str, tuple[str, bool]] = {}

    def catch_up(self) -> bytes:
        entered = Tournament.objects.filter(
            Q(status__in=UNDER_WAY) | Q(id__in=self._open_tournaments()),
            entrants__player_id=self.player_id,
        )
        found = [round_news(tournament, []) for tournament in entered]
        seats = Seat.objects.filter(player_id=self.player_id, game__status__in=IN_PROGRESS)
        playing = seats.order_by("game__created_at").values_list("game_id", flat=True)
        for game_id in dict.fromkeys([*map(UUID, self._open_games()), *playing]):
            if seated := store.load_game(game_id):
                found.append(state_news(seated))
        # The database is the truth, even where a restored backup has put it behind the client.
        in_database = {news.subject: news.mark[0] for news in found}
        self.games = {
            id: mark
            for id, mark in self.games.items()
            if in_database.get(id, mark.revision if mark.has_ended else None) == mark.revision
        }
        self.tournaments = {id: held for id, held in self.tournaments.items() if id in in_database}
        return b"".join([self.take(news) for news in found])

    def take(self, news: News) -> bytes:
        is_new = self._note_game(news) if news.event == EVENT else self._note_tournament(news)
        return frame(news.event, news.data) if is_new else b""

    def _note_game(self, news: News) -> bool:
        mark, held = Mark(*news.mark), self.games.get(news.subject)
        if held and mark[:2] <= held[:2]:
            return False
        self.games[news.subject] = mark
        if mark.has_ended:
            for id in [id for id, each in self.games.items() if each.has_ended][:-ENDED_REMEMBERED]:
                del self.games[id]
        return True

    def _note_tournament(self, news: News) -> bool:
        held = self.tournaments.get(news.subject)
        self.tournaments[news.subject] = tuple(news.mark)
        return held != self.tournaments[news.subject]

    def _open_games(self) -> Marks:
        return {id: mark.revision for id, mark in self.games.items() if not mark.has_ended}

    def _open_tournaments(self) -> Marks:
        return {id: mark for id, (mark, under_way) in self.tournaments.items() if under_way}

    @classmethod
    def survey(cls, feeds: Sequence[Self]) -> dict[UUID, Marks]:
        players = sql.ids({feed.player_id for feed in feeds})
        marks: dict[UUID, Marks] = defaultdict(dict)
        seats = Seat.objects.filter(player_id__in=players, game__status__in=IN_PROGRESS)
        for player, game, revision in seats.values_list("player_id", "game_id", "game__revision"):
            marks[player][str(game)] = revision
        entrants = Entrant.objects.filter(player_id__in=players, tournament__status__in=UNDER_WAY)
        entries = list(entrants.values_list("player_id", "tournament_id"))
        tournaments = Tournament.objects.filter(id__in={id for _, id in entries})
        news = {tournament.id: round_news(tournament, []) for tournament in tournaments}
        for player, id in entries:
            marks[player][news[id].subject] = news[id].mark[0]
        return marks

    def agrees_with(self, survey: dict[UUID, Marks]) -> bool:
        return survey.get(self.player_id, {}) == self._open_games() | self._open_tournaments()


class BoardFeed(Feed):
    def __init__(self, tournament_id: UUID) -> None:
        super().__init__(board_topic(tournament_id))
        self.tournament_id = tournament_id
        self.mark = ""

    def catch_up(self) -> bytes:
        for tournament in Tournament.objects.filter(id=self.tournament_id):
            return self.take(board_news(tournament))
        raise NotFound

    def take(self, news: News) -> bytes:
        held, self.mark = self.mark, news.mark
        return b"" if held == news.mark else frame(BOARD_EVENT, news.data)

    @classmethod
    def survey(cls, feeds: Sequence[Self]) -> dict[UUID, str]:
        watched = Tournament.objects.filter(id__in={feed.tournament_id for feed in feeds})
        return {tournament.id: board_news(tournament).mark for tournament in watched}

    def agrees_with(self, survey: dict[UUID, str]) -> bool:
        return survey.get(self.tournament_id) == self.mark
