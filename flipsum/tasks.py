"""Jobs that look after the installation."""

import logging
from datetime import UTC

from celery import shared_task
from celery.signals import beat_init
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from flipsum.backups.keeping import Occasion, has_room, keep_backup, rotate
from flipsum.models import Job, JobRun
from school.models import School

logger = logging.getLogger(__name__)


@shared_task
def heartbeat(job: str) -> None:
    JobRun.note(job)


@beat_init.connect
def _first_heartbeats(**kwargs: object) -> None:
    """Beat waits a whole interval before it sends anything, and the status page would complain."""
    heartbeat.delay(Job.WORKER)
    heartbeat.apply_async((Job.LONG_WORKER,), queue="long")


@shared_task
def nightly() -> None:
    """Once a day: just after the school's midnight, or when a machine that was off comes back."""
    school = School.objects.order_by("is_simulated", "pk").first()
    midnight = timezone.localtime(timezone=school.zone if school else UTC).replace(
        hour=0, minute=0, second=0, microsecond=0
    )
    if JobRun.objects.filter(job=Job.NIGHTLY_BACKUP, at__gte=midnight).exists():
        return
    # First too, so that old backups expire even while no new one can be made.
    rotate()
    SessionStore.clear_expired()
    if settings.KEEP_BACKUPS:
        if not has_room():
            logger.error("There is too little free disk for the nightly backup.")
            return
        keep_backup(Occasion.NIGHTLY)
        JobRun.note(Job.BACKUP)
        rotate()
    JobRun.note(Job.NIGHTLY_BACKUP)
