"""What the streams of tournaments send: always the latest state, which may skip earlier ones."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Self
from uuid import UUID

from django.db.models import Exists, OuterRef, Q

from mathpro.core import sql
from mathpro.core.errors import NotFound
from mathpro.core.events import Event
from mathpro.core.feeds import Feed, frame
from mathpro.schools.streams import pupil_topic
from tournaments.access import with_boards
from tournaments.models import UNDER_WAY, Entrant, Tournament
from tournaments.streams.events import (
    BOARD_EVENT,
    ENTRY_EVENT,
    TOURNAMENT_EVENT,
    board_event,
    board_topic,
    round_event,
)

_ENTRIES = sql.Compiled(
    Entrant.objects.filter(tournament__status__in=UNDER_WAY).values_list("player", "tournament"),
    "player_id",
    "uuid",
)


class PupilsTournamentsFeed(Feed):
    """The tournaments in `me/stream/`: those under way, and the ending of each."""

    def __init__(self, player_id: UUID) -> None:
        super().__init__(pupil_topic(player_id))
        self.player_id = player_id
        self.sent: dict[str, tuple[str, bool]] = {}
        """By id: the fingerprint of the last event sent, and whether it was under way."""

    def catch_up(self) -> bytes:
        # Not a join, which SQLite would begin with every entry that the pupil has ever had.
        entered = Tournament.objects.filter(
            Q(status__in=UNDER_WAY) | Q(id__in=self._fingerprints_under_way()),
            Exists(Entrant.objects.filter(tournament=OuterRef("id"), player_id=self.player_id)),
        )
        found = {str(tournament.id): round_event(tournament, []) for tournament in entered}
        self.sent = {id: stamp for id, stamp in self.sent.items() if id in found}
        return b"".join([self.take(event) for event in found.values()])

    def take(self, event: Event) -> bytes:
        if event.name == ENTRY_EVENT:
            return frame(event.name, event.data)
        if event.name != TOURNAMENT_EVENT:
            return b""
        held, self.sent[event.subject] = self.sent.get(event.subject), tuple(event.stamp)
        return b"" if held == self.sent[event.subject] else frame(event.name, event.data)

    def _fingerprints_under_way(self) -> dict[str, str]:
        return {id: fingerprint for id, (fingerprint, under_way) in self.sent.items() if under_way}

    @classmethod
    def survey(cls, feeds: Sequence[Self]) -> dict[UUID, dict[str, str]]:
        entries = _ENTRIES.rows_for({feed.player_id for feed in feeds})
        tournaments = Tournament.objects.filter(id__in={id for _, id in entries})
        events = {tournament.id: round_event(tournament, []) for tournament in tournaments}
        fingerprints: dict[UUID, dict[str, str]] = defaultdict(dict)
        for player, id in entries:
            fingerprints[player][events[id].subject] = events[id].stamp[0]
        return fingerprints

    def agrees_with(self, survey: dict[UUID, dict[str, str]]) -> bool:
        return survey.get(self.player_id, {}) == self._fingerprints_under_way()


class BoardFeed(Feed):
    def __init__(self, contest_id: UUID) -> None:
        super().__init__(board_topic(contest_id))
        self.contest_id = contest_id
        self.stamp = ""

    def catch_up(self) -> bytes:
        for contest in with_boards(id=self.contest_id):
            return self.take(board_event(contest))
        raise NotFound

    def take(self, event: Event) -> bytes:
        held, self.stamp = self.stamp, event.stamp
        return b"" if held == event.stamp else frame(BOARD_EVENT, event.data)

    @classmethod
    def survey(cls, feeds: Sequence[Self]) -> dict[UUID, str]:
        watched = with_boards(id__in={feed.contest_id for feed in feeds})
        return {contest.id: board_event(contest).stamp for contest in watched}

    def agrees_with(self, survey: dict[UUID, str]) -> bool:
        return survey.get(self.contest_id) == self.stamp
