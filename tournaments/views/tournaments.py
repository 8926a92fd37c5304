"""tournaments/, and the buttons that run one."""

from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from mathpro.core.etags import UNCHANGED, respond_with_etag
from mathpro.core.feeds import FeedResponse, sends
from mathpro.core.serializers import refuse_body
from mathpro.core.views import refuses
from mathpro.schools.access import Caller
from mathpro.schools.serializers.copies import CopyQuery
from mathpro.schools.views.base import Resource
from mathpro.schools.views.copies import Copied
from mathpro.schools.views.idempotency import idempotent
from tournaments import access
from tournaments.models import Tournament
from tournaments.serializers.rounds import TableEventShape
from tournaments.serializers.tournaments import (
    StartSerializer,
    TournamentQuery,
    TournamentSerializer,
)
from tournaments.services import controls, cup_rules, tournaments
from tournaments.streams.events import TABLE_EVENT, TOURNAMENT_EVENT
from tournaments.streams.staff_feed import StaffFeed

_EVENTS = {TOURNAMENT_EVENT: TournamentSerializer, TABLE_EVENT: TableEventShape}
_NEVER_SHOWN = (
    *("school", "draw_seed", "takes_division", "left_out", "break_left", "revision"),
    *("needs_recount", "counted_playing", "recount_after", "standings_edition"),
)
_button = extend_schema(request=None, responses={202: TournamentSerializer})


class TournamentResource(Resource[Tournament]):
    """A route of a tournament that the caller may see."""

    model = Tournament

    def visible(self) -> QuerySet[Tournament]:
        return access.visible_tournaments(self.caller).order_by("-created_at", "id")


class TournamentViewSet(TournamentResource, Copied[Tournament]):
    serializer_class = TournamentSerializer

    @extend_schema(parameters=[TournamentQuery, CopyQuery])
    def list(self, request: Request) -> Response:
        """The school's tournaments, or those that a pupil is in, newest first."""
        show = partial(TournamentSerializer.seen_by, self.caller)
        if self.wants_changes:
            return self.page_of_changes(
                self.visible(), access.changed_tournaments, show, filters=TournamentQuery
            )
        query = TournamentQuery.read(request)
        rows = self.visible().filter(archived=query["archived"]).defer(*_NEVER_SHOWN)
        if "status" in query:
            rows = rows.filter(status=query["status"])
        if "competition" in query:
            rows = rows.filter(division__competition=query["competition"])
        if query["standalone"]:
            rows = rows.filter(division=None)
        return self.page(rows, show)

    @extend_schema(responses={200: TournamentSerializer, 304: UNCHANGED})
    def retrieve(self, request: Request, id: UUID) -> Response:
        """The tournament as it stands. Its weak ETag covers all but `server_time`."""
        return respond_with_etag(request, self._as_seen(self.get_object()))

    @idempotent
    @refuses("not_started", "too_many_rounds", "set_by_district")
    def create(self, request: Request) -> Response:
        """Make a draft. By default: 3 rounds, tables of 4, 60 s a turn and a 15 s break."""
        self.caller.require_staff()
        settings = TournamentSerializer.read(request.data)
        tournament = tournaments.create_tournament(self.caller, **settings)
        return Response(self._as_seen(tournament), status=201)

    @refuses(
        "already_started", "not_started", "too_many_rounds", "set_by_district", "outside_cup_dates"
    )
    def partial_update(self, request: Request, id: UUID) -> Response:
        """Change a draft in any way.

        While it is under way, `rounds`, `break_seconds` and `ends_at` can still change. The name,
        `archived`, `teachers_may_enter`, `competition` and `division` always can.

        In a cup, a school changes only the name, `starts_at`, `archived` and `teachers_may_enter`.
        """
        access.require_control(self.caller, self.get_object())
        settings = TournamentSerializer.read(request.data, partial=True)
        return Response(self._as_seen(tournaments.update_tournament(self.caller, id, **settings)))

    @refuses("already_started", "tournament_in_use", "set_by_district")
    def destroy(self, request: Request, id: UUID) -> Response:
        """Delete a draft."""
        access.require_control(self.caller, self.get_object())
        refuse_body(request.data)
        tournaments.delete_tournament(self.caller, id)
        return Response(status=204)

    @extend_schema(request=StartSerializer, responses={202: TournamentSerializer})
    @action(detail=True, methods=["post"])
    @refuses(
        "source_not_finished",
        "end_has_passed",
        "too_few_entrants",
        "too_many_rounds",
        "tournament_over",
        "outside_cup_dates",
    )
    def start(self, request: Request, id: UUID) -> Response:
        """Start it. A job seats the first round a moment later."""
        access.require_control(self.caller, self.get_object())
        started = controls.start_tournament(self.caller, id, **StartSerializer.read(request.data))
        return Response(self._as_seen(started), status=202)

    @_button
    @action(detail=True, methods=["post"], url_path="next-round")
    @refuses("not_started", "tournament_over")
    def next_round(self, request: Request, id: UUID) -> Response:
        """End the break now. During a round it changes nothing."""
        return self._press(controls.end_break, id)

    @_button
    @action(detail=True, methods=["post"])
    @refuses("not_started", "tournament_over")
    def pause(self, request: Request, id: UUID) -> Response:
        """Freeze every game and clock, and the break between rounds."""
        return self._press(controls.pause_tournament, id)

    @_button
    @action(detail=True, methods=["post"])
    @refuses("not_started", "tournament_over")
    def resume(self, request: Request, id: UUID) -> Response:
        """Go on, with the time that each clock had left.

        A draft that a restore held gets back its start time, if that is still to come.
        """
        return self._press(controls.resume_tournament, id)

    @_button
    @action(detail=True, methods=["post"])
    @refuses("not_started", "tournament_over")
    def finish(self, request: Request, id: UUID) -> Response:
        """Drop the rounds not yet started, and close once the games in progress end.

        In `open`, those games are timed out.
        """
        return self._press(controls.finish_tournament, id)

    @_button
    @action(detail=True, methods=["post"])
    @refuses("tournament_over", "set_by_district")
    def cancel(self, request: Request, id: UUID) -> Response:
        """Call it off for good, and void the games in progress. Not once it has finished."""
        cup_rules.refuse_in_cup(self.get_object(), "cancel")
        return self._press(controls.cancel_tournament, id)

    @sends("TournamentStreamEvent", lambda: _EVENTS)
    @action(detail=True)
    def stream(self, request: Request, id: UUID) -> FeedResponse:
        """Follow a tournament and its tables. For staff.

        It sends the tournament, and the tables of the present round and of any other that has a
        game on. Then it sends each that changes, at most twice a second.
        """
        self.get_object()
        self.caller.require_staff()
        return FeedResponse(StaffFeed(self.caller, id), str(request.auth))

    def _press(self, control: Callable[[Caller, UUID], Tournament], id: UUID) -> Response:
        access.require_control(self.caller, self.get_object())
        refuse_body(self.request.data)
        return Response(self._as_seen(control(self.caller, id)), status=202)

    def _as_seen(self, tournament: Tournament) -> dict[str, Any]:
        return TournamentSerializer.seen_by(self.caller, [tournament])[0]
