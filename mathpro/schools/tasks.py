from celery import shared_task

from mathpro.schools.services import erasure, limits, tokens


@shared_task
def tidy() -> None:
    tokens.forget_expired_tokens()
    limits.forget_old_failures()


@shared_task
def erase_overdue_leavers() -> None:
    erasure.erase_overdue_leavers()
