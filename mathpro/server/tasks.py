from celery import shared_task

from mathpro.server.backups import daily


@shared_task
def back_up() -> None:
    daily.back_up_if_due()
