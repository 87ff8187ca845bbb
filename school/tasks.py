from celery import shared_task
from django.utils import timezone

from school.models import FailedTries, PasswordLink
from school.sign_in.sessions import SessionStore


@shared_task
def forget_expired_sign_ins() -> None:
    SessionStore.clear_expired()
    FailedTries.objects.filter(expires_at__lt=timezone.now()).delete()
    PasswordLink.objects.filter(expires_at__lt=timezone.now()).delete()
