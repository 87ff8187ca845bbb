"""One-time links with which staff choose a password. They are passed on by hand, not mailed."""

from datetime import datetime, timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from school import audit, codes
from school.models import Action, PasswordLink, User
from school.people import RefusedError
from school.sign_in.throttle import lift_lock

DAYS_VALID = 7


@transaction.atomic
def make_link(*, person: User, by: User | None, browser_key: str = "") -> str:
    """The path of a new link, which replaces any earlier one.

    It cannot be read again, except by `shown_again` with the same key, which only a browser holds.
    """
    if person.is_student or not person.is_active:
        raise RefusedError(_("Only current staff can have a password link."))
    expires_at = timezone.now() + timedelta(days=DAYS_VALID)
    secret = _secret(person, expires_at, browser_key or codes.new_secret())
    PasswordLink.objects.update_or_create(
        user=person, defaults={"digest": codes.digest(secret), "expires_at": expires_at}
    )
    audit.record(school=person.school, action=Action.PASSWORD_LINK, by=by, person=person)
    return reverse("school:welcome", args=[secret])


def shown_again(*, person: User, browser_key: str) -> str | None:
    """The path of their link, if it still works and was made with this key."""
    link = PasswordLink.objects.filter(user=person).first()
    secret = _secret(person, link.expires_at, browser_key) if link else ""
    return reverse("school:welcome", args=[secret]) if link and find_link(secret) else None


def _secret(person: User, expires_at: datetime, key: str) -> str:
    made_for = f"{person.uid} {expires_at.timestamp()} {key}"
    return salted_hmac("school.PasswordLink", made_for, algorithm="sha256").hexdigest()[:32]


@transaction.atomic
def withdraw_password(*, person: User) -> None:
    """Their password, sessions and API tokens stop working now, in case someone else has them."""
    person.set_unusable_password()
    person.save(update_fields=["password"])
    person.api_tokens.all().delete()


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
        link.user.api_tokens.all().delete()
        save_password(person=link.user)
    return bool(deleted)


@transaction.atomic
def save_password(*, person: User) -> None:
    """Follows `set_password`, whose slow hashing is best kept out of a transaction."""
    person.save(update_fields=["password"])
    PasswordLink.objects.filter(user=person).delete()
    lift_lock(person=person)
