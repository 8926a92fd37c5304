"""Replaying the tables whose dice may be known, because a restore took them back in time."""

from typing import NamedTuple
from uuid import UUID

from django.db import transaction

from games.models import Game
from games.services import restores
from mathpro.server.hooks import GamesKept
from tournaments.models import Table, Tournament, TournamentStatus
from tournaments.services.locks import lock_tournament, save_change, wake
from tournaments.services.tables import replay_table

GAMES = Game.objects.filter(tournament_id__isnull=False)


class Progress(NamedTuple):
    revisions: dict[UUID, int]
    """Of the tournaments."""
    games: restores.ProgressByGame


def read_progress() -> Progress:
    return Progress(_revisions(), restores.progress_of(GAMES))


def carry_over(replaced: Progress) -> GamesKept:
    for id, revision in _revisions().items():
        # A running server may be working out a round from the replaced rows. It must not find the
        # revision that it read.
        if (latest := replaced.revisions.get(id, 0)) > revision:
            Tournament.objects.filter(id=id).update(revision=latest + 1)
    return restores.carry_over(GAMES, replaced.games, replay_game)


@transaction.atomic
def replay_game(game_id: UUID) -> bool:
    """False if the game has ended, or is only voided because its tournament was cancelled.

    Its round is still open, since the game was in progress, so even a knockout can replay it.
    """
    tournament_id = Game.objects.values_list("tournament_id", flat=True).get(id=game_id)
    assert tournament_id
    tournament = lock_tournament(tournament_id)
    voided = restores.void_for_replay(game_id)
    if voided is None:
        return False
    seated, players = voided
    replay_id = None
    if tournament.status != TournamentStatus.CANCELLED:
        # Not the round's time: the replay of a knockout's draw has only what the draw left of it.
        each = seated.game.seat_seconds
        seconds = None if each is None else round(each * len(players))
        table = Table.objects.get(game_id=game_id)
        replay_id = replay_table(tournament, table, players, seconds=seconds).game_id
    restores.record_replay(seated.game, replay_id)
    tournament.needs_recount = True
    save_change(tournament)
    wake(tournament.id)
    return replay_id is not None


def _revisions() -> dict[UUID, int]:
    return dict(Tournament.objects.values_list("id", "revision"))
