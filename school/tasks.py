from uuid import UUID

from celery import shared_task
from django.utils import timezone

from school.models import FailedTries, PasswordLink
from school.rosters import services as rosters


@shared_task
def forget_expired_sign_ins() -> None:
    FailedTries.objects.filter(expires_at__lt=timezone.now()).delete()
    PasswordLink.objects.filter(expires_at__lt=timezone.now()).delete()


@shared_task
def import_roster(job_id: str) -> None:
    rosters.run_import(job_id=UUID(job_id))


@shared_task
def sweep_imports() -> None:
    rosters.sweep_imports()
