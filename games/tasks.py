from uuid import UUID

from games.services import due_moves, sweep
from mathpro.core.jobs import job


@job(queue="games")
def play_due(*game_ids: str) -> None:
    for game_id in game_ids:
        due_moves.play_due(UUID(game_id))


@job(queue="clocks", every=0.5)
def sweep_games() -> None:
    sweep.sweep_games()
