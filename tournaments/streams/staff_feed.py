"""A tournament's stream for staff: the tournament and its tables, whenever they change."""

import time
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Self
from uuid import UUID

from django.db.models import Count, Q, Sum

from games.models import IN_PROGRESS
from games.streams.events import tables_topic
from mathpro.core import json
from mathpro.core.errors import NotFound
from mathpro.core.etags import fingerprint
from mathpro.core.events import Event
from mathpro.core.feeds import Feed, frame
from mathpro.schools.access import Caller
from tournaments.models import Round, Tournament
from tournaments.serializers.rounds import TableEventShape, TableShape
from tournaments.serializers.tournaments import TournamentSerializer
from tournaments.streams.events import TABLE_EVENT, TOURNAMENT_EVENT

# A hall makes hundreds of moves a second, so they are taken together. A large tournament takes
# longer to read, and is then read less often, so that one stream uses a tenth of a core at most.
LEAST_REST_SECONDS = 0.5
MOST_REST_SECONDS = 10
REST_PER_SECOND_READ = 10

Marks = dict[int, tuple[int, ...]]
"""By round: how many of its tables are playing, and more figures that change with any table."""


class StaffFeed(Feed):
    """An event only says that something happened. What changed is read from the database."""

    def __init__(self, caller: Caller, tournament_id: UUID) -> None:
        super().__init__(tables_topic(tournament_id))
        self.caller, self.tournament_id = caller, tournament_id
        self.seen: tuple[int, Marks] | None = None
        self.sent: dict[object, str] = {}

    def catch_up(self) -> bytes:
        began = time.monotonic()
        tournament = Tournament.objects.filter(id=self.tournament_id).first()
        if tournament is None:
            raise NotFound
        marks = _marks([tournament.id])[tournament.id]
        [shown] = TournamentSerializer.seen_by(self.caller, [tournament])
        frames = []
        changed = [n for n, mark in marks.items() if self._needs_reading(tournament, n, mark)]
        for round in tournament.played_rounds.filter(number__in=changed).order_by("number"):
            for table in TableShape.each_of(tournament, round, self.caller):
                body = vars(TableEventShape(**vars(table), round=round.number))
                frames.append(self._if_changed(TABLE_EVENT, (round.number, table.number), body))
        # Last, so that a client which stops at the tournament's end has had every table's.
        frames.append(self._if_changed(TOURNAMENT_EVENT, tournament.id, shown))
        self.seen = tournament.revision, marks
        rest = REST_PER_SECOND_READ * (time.monotonic() - began)
        self.rest_seconds = min(max(LEAST_REST_SECONDS, rest), MOST_REST_SECONDS)
        return b"".join(frames)

    def _needs_reading(self, tournament: Tournament, number: int, mark: tuple[int, ...]) -> bool:
        if self.seen is None:
            return number == tournament.current_round or mark[0] > 0
        return mark != self.seen[1].get(number)

    def _if_changed(self, name: str, key: object, body: dict[str, Any]) -> bytes:
        held, self.sent[key] = self.sent.get(key), fingerprint(body)
        return b"" if held == self.sent[key] else frame(name, json.dumps(body).decode())

    def take(self, event: Event) -> bytes:
        self.is_behind = True
        return b""

    @classmethod
    def survey(cls, feeds: Sequence[Self]) -> dict[UUID, tuple[int, Marks]]:
        ids = [feed.tournament_id for feed in feeds]
        marks = _marks(ids)
        revisions = Tournament.objects.filter(id__in=ids).values_list("id", "revision")
        return {id: (revision, marks[id]) for id, revision in revisions}

    def agrees_with(self, survey: dict[UUID, tuple[int, Marks]]) -> bool:
        return survey.get(self.tournament_id) == self.seen


def _marks(tournament_ids: Sequence[UUID]) -> dict[UUID, Marks]:
    rounds = Round.objects.filter(tournament__in=tournament_ids).values_list("tournament", "number")
    marks: dict[UUID, Marks] = defaultdict(dict)
    for tournament, number, *figures in rounds.annotate(
        playing=Count("tables", filter=Q(tables__game__status__in=IN_PROGRESS)),
        settled=Count("tables", filter=Q(tables__settled=True)),
        seated=Count("tables"),
        revisions=Sum("tables__game__revision", default=0),
    ):
        marks[tournament][number] = tuple(figures)
    return marks
