from celery import shared_task

from privacy.erasure import finish_erasures
from privacy.grants import record_all_grants
from privacy.retention import purge_leavers
from school.erased import forget_old_marks
from school.rosters.undoing import forget_old_imports


# The name under which 0.1.0 queued it.
@shared_task(name="dashboards.tasks.purge")
def purge() -> None:
    finish_erasures()
    purge_leavers()
    forget_old_marks()
    forget_old_imports()
    record_all_grants()
