"""Putting a game right: void it, and perhaps play it again."""

from typing import NamedTuple
from uuid import UUID

from django.db import transaction

from games import access
from games.models import Game, GameStatus
from games.models.seated_game import SeatedGame
from games.services import voids
from games.services.games import start_games
from mathpro.core.errors import Conflict, Invalid
from mathpro.schools.caller import Caller
from mathpro.schools.models import Player
from mathpro.schools.services import audit
from tournaments.access import require_control
from tournaments.models import (
    Format,
    Replay,
    Round,
    RoundStatus,
    Table,
    Tournament,
    TournamentStatus,
)
from tournaments.services.locks import clear_break, lock_tournament, save_change, wake
from tournaments.services.recounts import Recount
from tournaments.services.tables import replay_table

MAX_REASON = 500


class Voided(NamedTuple):
    seated: SeatedGame
    replay_id: UUID | None


@transaction.atomic
def void_game(caller: Caller, game_id: UUID, *, reason: str, replay: bool = False) -> Voided:
    """Repeating it changes nothing, except that a void game can still be given its one replay."""
    tournament_id = access.get_game(caller, game_id).game.tournament_id
    caller.require_staff()
    tournament = lock_tournament(tournament_id) if tournament_id else None
    if tournament:
        require_control(caller, tournament)
    if not 0 < len(reason.strip()) <= MAX_REASON:
        raise Invalid({"reason": [f"Give a reason, in at most {MAX_REASON} characters."]})
    was_void = Game.objects.select_for_update(no_key=True).get(id=game_id).status == GameStatus.VOID
    replayed = Replay.objects.filter(original_id=game_id).first()
    if replayed and not was_void:
        raise Conflict(
            "This draw has been played again, and no longer counts. Void the replay instead.",
            code="already_replayed",
        )
    seated = voids.void_game(game_id, reason=reason)
    if replayed or (was_void and not replay):
        return Voided(seated, replayed.game_id if replayed else None)
    if tournament:
        replayed = _correct(tournament, seated, replay=replay)
    elif replay:
        replayed = _replay_practice(seated)
    replay_id = replayed.game_id if replayed else None
    audit.record(caller, "game.void", game_id, reason=reason, replay=replay_id and str(replay_id))
    return Voided(seated, replay_id)


def _correct(tournament: Tournament, seated: SeatedGame, *, replay: bool) -> Replay | None:
    table = Table.objects.select_related("round").get(game_id=seated.game.id)
    if tournament.format == Format.KNOCKOUT and table.round.number < tournament.current_round:
        raise Conflict(
            f"The knockout has moved on to round {tournament.current_round}, which was drawn from "
            "this result, so it can no longer be changed.",
            code="knockout_moved_on",
        )
    replayed = None
    if replay:
        _reopen(tournament, table.round)
        replayed = replay_table(
            tournament, table, _players(seated), seconds=tournament.round_seconds
        )
    else:
        table.settled, table.through_seat = False, None
        table.save()
    if tournament.status == TournamentStatus.FINISHED:
        # Nobody may see "finished" beside standings that are out of date, so this cannot wait.
        Recount(tournament, playing=0).save(tournament)
    else:
        tournament.needs_recount = True
        save_change(tournament)
        wake(tournament.id)
    return replayed


def _reopen(tournament: Tournament, round: Round) -> None:
    """The next round, or the close, waits for the replay."""
    if tournament.status == TournamentStatus.CANCELLED:
        raise Conflict(
            "This tournament was cancelled, so its games cannot be replayed.",
            code="tournament_over",
        )
    if tournament.status == TournamentStatus.FINISHED:
        tournament.status = TournamentStatus.RUNNING
    clear_break(tournament)
    round.status = RoundStatus.PLAYING
    round.save()


def _replay_practice(seated: SeatedGame) -> Replay:
    game = seated.game
    [again] = start_games(
        [_players(seated)],
        school_id=game.school_id,
        owner_id=game.owner_id,
        rules=seated.state.rules,
        coach=game.coach,
        turn_seconds=game.turn_seconds,
    )
    return Replay.objects.create(original=game, game=again.game)


def _players(seated: SeatedGame) -> list[Player]:
    players = Player.objects.in_bulk([each.id for each in seated.players])
    if any(player.erased_at for player in players.values()):
        raise Conflict(
            "One of its pupils has been erased, so this game cannot be replayed.",
            code="player_erased",
        )
    return [players[each.id] for each in seated.players]
