from uuid import UUID

from celery import shared_task

from games.services import compaction, due_moves, erasure, overdue_games
from mathpro.core import jobs


@shared_task
def play_due(*game_ids: str) -> None:
    due_moves.prompt([id for id in map(UUID, game_ids) if due_moves.play_due(id)])


@shared_task
@jobs.rests_unless(overdue_games.RUNNING_CLOCKS)
def sweep_games() -> None:
    overdue_games.sweep_games()


@shared_task
@jobs.rests_unless(overdue_games.WAITING_BOTS)
def sweep_bots() -> None:
    overdue_games.sweep_bots()


@shared_task
def end_forgotten_games() -> None:
    overdue_games.end_forgotten_games()


@shared_task(name="tournaments.privacy.tasks.sweep_erased")
@jobs.rests_unless(erasure.SEATED_LEAVERS)
def sweep_leavers() -> None:
    erasure.sweep_leavers()


@shared_task(name="tournaments.privacy.tasks.compact_database")
def compact_database() -> None:
    compaction.compact_if_due()
