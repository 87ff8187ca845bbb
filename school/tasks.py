from celery import shared_task
from django.utils import timezone

from school.models import FailedTries, PasswordLink


@shared_task
def forget_expired_sign_ins() -> None:
    FailedTries.objects.filter(expires_at__lt=timezone.now()).delete()
    PasswordLink.objects.filter(expires_at__lt=timezone.now()).delete()
