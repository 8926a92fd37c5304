from celery import shared_task

from mathpro.schools.services import limits, tokens


@shared_task
def tidy() -> None:
    tokens.forget_expired_tokens()
    limits.forget_old_failures()
