"""One-time links with which staff choose a password. They are passed on by hand, not mailed."""

from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from school import audit, codes
from school.models import Action, PasswordLink, User
from school.people import RefusedError
from school.sign_in.throttle import lift_lock

DAYS_VALID = 7


@transaction.atomic
def make_link(*, person: User, by: User | None) -> str:
    """The path of a new link, which replaces any earlier one. It cannot be read again."""
    if person.is_student or not person.is_active:
        raise RefusedError(_("Only current staff can have a password link."))
    secret = codes.new_secret()
    PasswordLink.objects.update_or_create(
        user=person,
        defaults={
            "digest": codes.digest(secret),
            "expires_at": timezone.now() + timedelta(days=DAYS_VALID),
        },
    )
    audit.record(school=person.school, action=Action.PASSWORD_LINK, by=by, person=person)
    return reverse("school:welcome", args=[secret])


def find_link(secret: str) -> PasswordLink | None:
    now = timezone.now()
    return PasswordLink.objects.filter(
        digest=codes.digest(secret),
        # One that was made while the clock was ahead must not last until that date.
        expires_at__range=(now, now + timedelta(days=DAYS_VALID + 1)),
        user__is_active=True,
    ).first()


@transaction.atomic
def use_link(*, link: PasswordLink) -> bool:
    """Save the password that has been set on `link.user`, unless the link has just been used."""
    deleted, _kinds = PasswordLink.objects.filter(digest=link.digest).delete()
    if deleted:
        save_password(person=link.user)
    return bool(deleted)


@transaction.atomic
def save_password(*, person: User) -> None:
    """Follows `set_password`, whose slow hashing is best kept out of a transaction."""
    person.save(update_fields=["password"])
    PasswordLink.objects.filter(user=person).delete()
    lift_lock(person=person)
