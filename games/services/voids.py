"""Ending a game so that it does not count, and playing it again. Its moves stay on record."""

from uuid import UUID

from django.db import transaction

from games import access, hooks
from games.models import Game, GameStatus, VoidCause
from games.models.seated_game import SeatedGame, seat_games
from games.rules.clocks import Clock
from games.services.answers import follow_cause
from games.services.deadlines import begin_turn, run_clock, set_due
from games.services.games import start_games
from games.services.pauses import change_games
from games.services.pending_moves import record_endings
from games.streams.events import announce_states
from mathpro.core import timekeeper
from mathpro.core.errors import Conflict
from mathpro.schools.access import Caller
from mathpro.schools.models import Player
from mathpro.schools.services import audit, mentions
from mathpro.schools.services.schools import lock_school

# Playing a game again in place of one that does not count.
# Nobody expects a replay, so no pupil's clock runs in it until they move or a teacher starts it.


def players_for_replay(seated: SeatedGame) -> list[Player]:
    players = Player.objects.in_bulk([each.id for each in seated.players])
    if any(player.erased_at for player in players.values()):
        raise Conflict(
            "One of its pupils has been erased, so this game cannot be replayed.",
            code="player_erased",
        )
    if any(player.left_at for player in players.values()):
        raise Conflict(
            "One of its pupils has left the school, so this game cannot be replayed.",
            code="player_left",
        )
    return [players[each.id] for each in seated.players]


def replay_practice(seated: SeatedGame, players: list[Player]) -> UUID:
    """Start a void practice game again with fresh dice, and give the new game's id."""
    game = seated.game
    [again] = start_games(
        [players],
        school_id=game.school_id,
        owner_id=game.owner_id,
        rules=seated.state.rules,
        coach=game.coach,
        sums=game.sums,
        one_screen=game.one_screen,
        turn_seconds=game.turn_seconds,
        awaits_pupils=True,
    )
    link_replay(game.id, again.game.id)
    return again.game.id


def link_replay(original_id: UUID, replay_id: UUID) -> None:
    change_games(Game.objects.filter(id=original_id), replay_id=replay_id)


@transaction.atomic
def start_clocks(caller: Caller, game_id: UUID) -> SeatedGame:
    """For a game that the caller may see. The seat to move gets the whole of its turn's time."""
    caller.require_staff()
    game = Game.objects.select_for_update(no_key=True).get(id=game_id)
    [seated] = seat_games([game])
    clock, turn = Clock(**game.clock), seated.state.turn
    if clock.awaited and turn and not game.has_ended:
        if turn.seat in clock.awaited:
            now = game.paused_at or timekeeper.now()
            run_clock(seated, clock, turn.seat, now)
            begin_turn(seated, clock, now)
        clock.awaited = []
        game.clock = vars(clock)
        game.revision += 1
        set_due(seated)
        game.save()
        announce_states(lambda: [seated])
        audit.record(caller, "game.start", game_id)
    return seated


@transaction.atomic
def void_game(
    caller: Caller,
    game_id: UUID,
    *,
    cause: str | None = None,
    reason: str | None = None,
    replay: bool = False,
) -> SeatedGame:
    """Void a game for a member of staff, and perhaps start its replay.

    A void game can still be given its one replay. Naming a `cause` for it corrects that, and its
    `reason` if one is given. Any other repeat changes nothing.
    """
    tournaments = hooks.tournaments.only()
    tournament_id = access.get_game(caller, game_id).game.tournament_id
    caller.require_staff()
    # A cause reaches the pupils' rows, which an erasure or an import may be changing.
    lock_school(caller.school_id)
    if tournament_id:
        tournaments.lock_for_correction(caller, tournament_id)
    game = Game.objects.select_for_update(no_key=True).get(id=game_id)
    was_void = game.status == GameStatus.VOID
    if game.replay_id and not was_void:
        raise Conflict(
            "This draw has been played again, and no longer counts. Void the replay instead.",
            code="already_replayed",
        )

    seated = make_void(game_id, cause=cause or VoidCause.OTHER, reason=reason or "")
    if was_void and cause:
        _correct_cause(caller, seated, cause, game.void_reason if reason is None else reason)
    if not game.replay_id and (replay or not was_void):
        replay_id = None
        if tournament_id:
            replay_id = tournaments.correct(seated, replay=replay)
        elif replay:
            replay_id = replay_practice(seated, players_for_replay(seated))
        details = {"cause": seated.game.void_cause, "replay": replay_id and str(replay_id)}
        audit.record(caller, "game.void", game_id, reason=seated.game.void_reason, **details)
    if seated.game.void_cause != game.void_cause:
        follow_cause(seated.game)
    mentions.forget_changed(caller.school_id)
    return access.get_game(caller, game_id)


def _correct_cause(caller: Caller, seated: SeatedGame, cause: str, reason: str) -> None:
    game, was = seated.game, seated.game.void_cause
    is_reworded = reason != game.void_reason
    if cause != was or is_reworded:
        game.void_cause, game.void_reason = cause, reason
        game.revision += 1
        game.save()
        announce_states(lambda: [seated])
        if is_reworded:
            audit.reword(caller, game.id, reason)
        audit.record(
            caller, "game.correct_cause", game.id, cause=cause, was=was, note_changed=is_reworded
        )


def what_can_be_undone(caller: Caller, seated: SeatedGame) -> tuple[bool, bool]:
    """Whether `void_game` would void it for this caller, and whether it would replay it."""
    game = seated.game
    if caller.is_player or game.replay_id:
        return False, False
    may_void = may_replay = True
    if game.tournament_id:
        may_void, may_replay = hooks.tournaments.only().may_correct(caller, game.id)
    has_leaver = game.seats.filter(player__left_at__isnull=False).exists()
    return may_void and game.status != GameStatus.VOID, may_replay and not has_leaver


@transaction.atomic
def make_void(game_id: UUID, *, cause: str = VoidCause.OTHER, reason: str = "") -> SeatedGame:
    """Takes the game's lock, so take its tournament's first. A void game stays as it is."""
    game = Game.objects.select_for_update(no_key=True).get(id=game_id)
    [seated] = seat_games([game])
    if game.status != GameStatus.VOID:
        game.status = GameStatus.VOID
        game.void_cause, game.void_reason = cause, reason
        game.ended_at = game.ended_at or game.next_moment(timekeeper.now())
        game.paused_at = None
        game.revision += 1
        set_due(seated)
        game.save()
        record_endings([seated])
        announce_states(lambda: [seated])
    return seated
