from datetime import timedelta
from uuid import UUID

from celery import shared_task
from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from school.models import FailedTries, PasswordLink
from school.rosters import services as rosters


@shared_task
def forget_expired_sign_ins() -> None:
    """Also those dated further ahead than a right clock could have put them."""
    now = timezone.now()
    idle = timedelta(minutes=max(settings.STAFF_IDLE_MINUTES, settings.CHILD_IDLE_MINUTES))
    FailedTries.objects.exclude(expires_at__range=(now, now + timedelta(days=2))).delete()
    Session.objects.filter(expire_date__gt=now + idle + timedelta(days=1)).delete()
    PasswordLink.objects.filter(expires_at__lt=now).delete()


@shared_task
def read_upload(job_id: str) -> None:
    rosters.read_upload(job_id=UUID(job_id))


@shared_task
def import_roster(job_id: str) -> None:
    rosters.run_import(job_id=UUID(job_id))


@shared_task
def sweep_imports() -> None:
    rosters.sweep_imports()
