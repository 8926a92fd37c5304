"""Ending a game so that it does not count. Its moves and rolls stay on record."""

from typing import NamedTuple
from uuid import UUID

from django.db import transaction

from games import access, hooks
from games.models import Game, GameStatus
from games.models.seated_game import SeatedGame, seat_games
from games.serializers.games import MAX_REASON
from games.services.deadlines import set_due
from games.services.games import start_games
from games.services.pending_moves import record_ending
from games.streams.events import announce_states
from mathpro.core import timekeeper
from mathpro.core.errors import Conflict, Invalid
from mathpro.schools.access import Caller
from mathpro.schools.models import Player
from mathpro.schools.services import audit


class Voided(NamedTuple):
    seated: SeatedGame
    replay_id: UUID | None


@transaction.atomic
def void_game(caller: Caller, game_id: UUID, *, reason: str, replay: bool = False) -> Voided:
    """Void a game for a member of staff, and perhaps start its replay.

    Repeating it changes nothing, except that a void game can still be given its one replay.
    """
    tournaments = hooks.tournaments.only()
    tournament_id = access.get_game(caller, game_id).game.tournament_id
    caller.require_staff()
    if tournament_id:
        tournaments.lock_for_correction(caller, tournament_id)
    if not 0 < len(reason.strip()) <= MAX_REASON:
        raise Invalid({"reason": [f"Give a reason, in at most {MAX_REASON} characters."]})
    was_void = Game.objects.select_for_update(no_key=True).get(id=game_id).status == GameStatus.VOID
    replay_id = tournaments.replay_of(game_id)
    if replay_id and not was_void:
        raise Conflict(
            "This draw has been played again, and no longer counts. Void the replay instead.",
            code="already_replayed",
        )

    seated = make_void(game_id, reason=reason)
    if replay_id or (was_void and not replay):
        return Voided(seated, replay_id)
    if tournament_id:
        replay_id = tournaments.correct(seated, replay=replay)
    elif replay:
        replay_id = replay_practice(seated, players_for_replay(seated))
    audit.record(caller, "game.void", game_id, reason=reason, replay=replay_id and str(replay_id))
    return Voided(seated, replay_id)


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
    )
    hooks.tournaments.only().note_replay(game.id, again.game.id)
    return again.game.id
