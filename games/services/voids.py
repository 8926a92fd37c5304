"""Ending a game so that it does not count. Its moves and rolls stay on record."""

from uuid import UUID

from django.db import transaction

from games import access, hooks
from games.models import Game, GameStatus
from games.models.seated_game import SeatedGame, seat_games
from games.serializers.games import MAX_REASON
from games.services.deadlines import set_due
from games.services.pending_moves import record_ending
from games.services.replays import players_for_replay, replay_practice
from games.streams.events import announce_states
from mathpro.core import timekeeper
from mathpro.core.errors import Conflict, Invalid
from mathpro.schools.access import Caller
from mathpro.schools.services import audit


@transaction.atomic
def void_game(caller: Caller, game_id: UUID, *, reason: str, replay: bool = False) -> SeatedGame:
    """Void a game for a member of staff, and perhaps start its replay.

    Repeating it changes nothing, except that a void game can still be given its one replay.
    """
    tournaments = hooks.tournaments.only()
    tournament_id = access.get_game(caller, game_id).game.tournament_id
    caller.require_staff()
    if tournament_id:
        tournaments.lock_for_correction(caller, tournament_id)
    if not 0 < len(reason.strip()) <= MAX_REASON:
        raise Invalid(
            "reason",
            "max_length",
            f"Give a reason, in at most {MAX_REASON} characters.",
            max_length=MAX_REASON,
        )
    game = Game.objects.select_for_update(no_key=True).get(id=game_id)
    was_void, replay_id = game.status == GameStatus.VOID, game.replay_id
    if replay_id and not was_void:
        raise Conflict(
            "This draw has been played again, and no longer counts. Void the replay instead.",
            code="already_replayed",
        )

    seated = make_void(game_id, reason=reason)
    if replay_id or (was_void and not replay):
        return seated
    if tournament_id:
        replay_id = tournaments.correct(seated, replay=replay)
    elif replay:
        replay_id = replay_practice(seated, players_for_replay(seated))
    audit.record(caller, "game.void", game_id, reason=reason, replay=replay_id and str(replay_id))
    return access.get_game(caller, game_id)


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
def make_void(game_id: UUID, *, reason: str) -> SeatedGame:
    """Takes the game's lock, so take its tournament's first. A void game stays as it is."""
    game = Game.objects.select_for_update(no_key=True).get(id=game_id)
    [seated] = seat_games([game])
    if game.status != GameStatus.VOID:
        game.status = GameStatus.VOID
        game.void_reason = reason
        game.ended_at = game.ended_at or game.next_moment(timekeeper.now())
        game.paused_at = None
        game.revision += 1
        set_due(seated)
        game.save()
        record_ending(seated)
        announce_states(lambda: [seated])
    return seated
