from uuid import UUID

from celery import shared_task

from games.services import compaction, due_moves, erasure, overdue_games


@shared_task
def play_due(*game_ids: str) -> None:
    for game_id in game_ids:
        due_moves.play_due(UUID(game_id))


@shared_task
def sweep_games() -> None:
    overdue_games.sweep_games()


@shared_task(name="tournaments.privacy.tasks.sweep_erased")
def sweep_erased() -> None:
    erasure.sweep_erased()


@shared_task(name="tournaments.privacy.tasks.compact_database")
def compact_database() -> None:
    compaction.compact_if_due()
