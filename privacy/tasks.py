from celery import shared_task

from privacy.erasure import finish_erasures
from privacy.grants import record_all_grants
from privacy.retention import purge_leavers


# The name under which 0.1.0 queued it.
@shared_task(name="dashboards.tasks.purge")
def purge() -> None:
    finish_erasures()
    purge_leavers()
    record_all_grants()
