"""The one write path. Players, staff, bots and clocks all move through `PendingMoves`."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from datetime import datetime
from functools import cached_property, partial
from typing import Any, cast
from uuid import UUID

from django.db import transaction

from games import dice as fair_dice
from games import hooks
from games.models import GameStatus, Move, Mover, Roll, store
from games.models.seated_game import OwnTimes, SeatedGame
from games.reviews.services.reviews import follow_endings
from games.rules import Action, Step, play
from games.rules.clocks import Clock
from games.rules.engine import sums_in
from games.rules.rulings import cause_to_stop
from games.rules.state import dump_state, turn_of
from games.rules.sums import Sum
from games.serializers.games import GameShape, MoveResultShape
from games.serializers.moves import MoveShape
from games.services.deadlines import allow_for_sums, begin_turn, run_clock, set_due
from games.streams.events import move_events
from mathpro.core import sql, timekeeper
from mathpro.core.events import Event, announce
from mathpro.webhooks.models import EventType
from mathpro.webhooks.services.events import emit


class PendingMoves:
    """Moves worked out on a game that was read without a lock.

    Nothing of them may be shown until `save` succeeds: a roll that lost a race was never thrown.
    """

    def __init__(self, seated: SeatedGame) -> None:
        self.seated = seated
        self.made: list[store.MoveAndRoll] = []
        self.results: list[MoveResultShape] = []
        self.times: list[OwnTimes] = []

    def move(
        self,
        action: Action,
        *,
        by: str,
        actor_id: UUID | None = None,
        sign_in_id: UUID | None = None,
        seat: int | None = None,
        dice: Sequence[int] = (),
        salt: str = "",
        hinted: bool = False,
    ) -> None:
        """Make a move in memory, or raise IllegalMove and change nothing."""
        seated, game, now = self.seated, self.seated.game, timekeeper.now()
        throw = partial(fair_dice.throw, seated.secret, game.rolls_thrown + 1, salt)
        step = play(seated.state, action, throw=throw, dice=dice, seat=seat)
        move = sql.quickly(
            Move,
            game_id=game.id,
            number=game.version + 1,
            round=step.round,
            seat=step.seat,
            action=action,
            by=by,
            actor_id=actor_id,
            sign_in_id=sign_in_id,
            at=game.next_moment(now),
            dice=list(step.dice),
            points=step.points,
            score=step.score,
            hinted=hinted or None,
        )
        if action == "resign" and game.tournament_id is None and not self._has_moved(step.seat):
            game.declined = sorted([*game.declined, step.seat])
        roll = self._roll(step, salt, move.at)
        game.version = move.number
        game.rolls_thrown += roll is not None
        sums = sums_in(seated.state, step)
        game.last_move = MoveShape.to_store(seated.state, step, sums, move, roll)
        self._advance_game(step, sums, now, by=by)
        self.made.append((move, roll))
        shown = GameShape.of(seated)
        last_move = MoveShape(**cast(Any, shown.last_move))
        self.results.append(MoveResultShape(move=last_move, game=shown))
        self.times.append(seated.own_times())

    def save(self) -> bool:
        """False if the game changed since it was read: read it again and start over."""
        return bool(save_together([self]))

    @cached_property
    def events(self) -> list[Event]:
        """Only once they are saved, since each event carries the game's new revision."""
        return move_events(self.seated, self.results, self.times)

    def _has_moved(self, seat: int) -> bool:
        """The clock's moves for a pupil who never came are not their own."""
        own = Move.objects.filter(game_id=self.seated.game.id, seat=seat).exclude(by=Mover.CLOCK)
        return own.exists()

    def _roll(self, step: Step, salt: str, at: datetime) -> Roll | None:
        if step.faces is None or step.outcome is None:
            return None
        game = self.seated.game
        return sql.quickly(
            Roll,
            game_id=game.id,
            number=game.rolls_thrown + 1,
            salt=salt,
            faces=sorted(step.faces.items()),
            outcome=step.outcome,
            school_id=game.school_id,
            player_id=self.seated.players[step.seat].id,
            tournament_id=game.tournament_id,
            at=at,
        )

    def _advance_game(self, step: Step, sums: Sequence[Sum], now: datetime, *, by: str) -> None:
        seated, game, before, after = self.seated, self.seated.game, self.seated.state, step.state
        seated.state = after
        clock, to_move = Clock(**game.clock), turn_of(before).seat
        run_clock(seated, clock, to_move, now)
        clock.note_move(step.seat, step.round, timed_out=step.action == "timeout")
        by_person = by in (Mover.PLAYER, Mover.STAFF)
        clock.moves_without_a_person = 0 if by_person else clock.moves_without_a_person + 1
        if step.seat in clock.awaited:
            clock.awaited = [seat for seat in clock.awaited if seat != step.seat]
            if to_move == step.seat:
                begin_turn(seated, clock, now)
        if not (after.turn and (after.round, after.turn.seat) == (before.round, to_move)):
            # A late timeout is the server's delay, so the seat pays only up to its deadline.
            spent = min(now, game.deadline or now) - game.turn_started_at
            clock.charge(
                to_move,
                spent.total_seconds() / seated.players[to_move].time_factor,
                taken=(now - game.turn_started_at).total_seconds(),
            )
            begin_turn(seated, clock, now)
        if seated.is_timed and not seated.players[step.seat].bot:
            allow_for_sums(seated, clock, step.seat, sums, by_staff=by == Mover.STAFF)
        bots = [player.bot is not None for player in seated.players]
        if after.turn is None:
            game.status = GameStatus.FINISHED
        elif cause := cause_to_stop(after, clock, bots=bots):
            game.status, game.void_cause = GameStatus.VOID, cause
        if game.has_ended:
            game.ended_at = game.next_moment(now)
        game.clock = vars(clock)
        game.state = dump_state(after)
        set_due(seated)


def save_together(
    pending: Sequence[PendingMoves], digests: Mapping[UUID, str] | None = None
) -> list[PendingMoves]:
    """Gives those that were saved. `store.save_moves` says which are, and what `digests` is."""
    unsaved = [store.Unsaved(each.seated, each.made) for each in pending]
    any_ends = any(each.seated.game.has_ended for each in pending)
    with transaction.atomic() if any_ends else nullcontext():
        ids = store.save_moves(unsaved, digests)
        saved = [each for each in pending if each.seated.game.id in ids]
        record_endings([each.seated for each in saved if each.seated.game.has_ended])
    announce(lambda: [event for each in saved for event in each.events])
    return saved


def record_endings(ended: Sequence[SeatedGame]) -> None:
    """Copy the results to the seats. Call it in the transaction that ends the games."""
    if not ended:
        return
    store.save_results(ended)
    follow_endings(ended)
    games = [each.game for each in ended]
    for game in games:
        event = EventType.GAME_VOIDED if game.status == GameStatus.VOID else EventType.GAME_FINISHED
        emit(event, game.school_id, tournament=game.tournament_id, game=game.id)

    def tell_tournaments() -> None:
        for id in {game.tournament_id for game in games if game.tournament_id}:
            hooks.tournaments.only().after_game(id)

    transaction.on_commit(tell_tournaments, robust=True)
