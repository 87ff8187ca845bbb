from celery import shared_task

from privacy.erasure import finish_erasures
from privacy.retention import purge_leavers


# The name under which 0.1.0 queued it.
@shared_task(name="dashboards.tasks.purge")
def purge() -> None:
    finish_erasures()
    purge_leavers()
