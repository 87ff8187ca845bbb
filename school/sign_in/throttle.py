"""Slows guessing: for an account, for a device and, far more loosely, for an address."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from math import ceil

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from school.models import FailedTries, User
from school.sign_in.errors import WaitError

FIRST_WAIT = timedelta(minutes=1)


@dataclass(frozen=True)
class Limit:
    """After `tries` wrong ones within `window`, each brings a wait twice as long as the last."""

    name: str
    tries: int
    window: timedelta
    max_wait: timedelta

    def wait_after(self, count: int) -> timedelta:
        if count < self.tries:
            return timedelta()
        doublings = min(count - self.tries, 10)
        return min(FIRST_WAIT * (1 << doublings), self.max_wait)


ACCOUNT = Limit("account", 5, window=timedelta(days=1), max_wait=timedelta(minutes=15))
DEVICE = Limit("device", 10, window=timedelta(hours=1), max_wait=timedelta(minutes=15))
ADDRESS = Limit("address", 1000, window=timedelta(hours=1), max_wait=timedelta(minutes=1))
MAX_WAIT = max(limit.max_wait for limit in (ACCOUNT, DEVICE, ADDRESS)) + FIRST_WAIT


class Tries:
    """The wrong tries of one account, device or address."""

    def __init__(self, limit: Limit, who: str) -> None:
        self.limit = limit
        self.key = salted_hmac(f"school.{limit.name}", who, algorithm="sha256").hexdigest()

    def check(self) -> None:
        """Raise WaitError if it is too soon for another try."""
        if row := FailedTries.objects.filter(key=self.key).first():
            _check(row)

    def count(self) -> None:
        """Count a try as wrong, or raise WaitError.

        Count before looking at a password and `clear` if it was right. Guesses sent all at once
        then take their turns here, whichever process they reach.
        """
        self.check()  # Without the write lock, so that a flood of refusals holds nobody up.
        now = timezone.now()
        with transaction.atomic():
            row, _created = FailedTries.objects.select_for_update().get_or_create(
                key=self.key, defaults={"wait_until": now, "expires_at": now}
            )
            _check(row)
            if row.expires_at <= now:
                row.count, row.expires_at = 0, now + self.limit.window
            row.count += 1
            row.wait_until = now + self.limit.wait_after(row.count)
            row.expires_at = max(row.expires_at, row.wait_until)
            row.save()

    def clear(self) -> None:
        FailedTries.objects.filter(key=self.key).delete()


def _check(row: FailedTries) -> None:
    seconds = (row.wait_until - timezone.now()).total_seconds()
    # A longer wait was set by a clock that has since gone back.
    if 0 < seconds <= MAX_WAIT.total_seconds():
        raise WaitError(ceil(seconds))


def tries_of(person: User) -> Tries:
    return Tries(ACCOUNT, f"person {person.pk}")


def wait_of(person: User) -> WaitError | None:
    """What a try would raise now."""
    try:
        tries_of(person).check()
    except WaitError as error:
        return error
    return None


def tries_of_username(username: str) -> Tries:
    """An unknown username is slowed just like a real one, so a wait gives nothing away."""
    person = User.objects.filter(username__iexact=username).first()
    return tries_of(person) if person else Tries(ACCOUNT, f"unknown {username.lower()}")


def locked_among(people: Iterable[User]) -> set[User]:
    by_key = {tries_of(person).key: person for person in people}
    waiting = FailedTries.objects.filter(key__in=by_key, wait_until__gt=timezone.now())
    return {by_key[key] for key in waiting.values_list("key", flat=True)}


def lift_lock(*, person: User) -> None:
    tries_of(person).clear()
