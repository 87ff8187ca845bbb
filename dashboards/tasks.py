from celery import shared_task

from dashboards.privacy.erasure import finish_erasures
from dashboards.privacy.retention import purge_leavers


@shared_task
def purge() -> None:
    finish_erasures()
    purge_leavers()
