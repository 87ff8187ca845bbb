from math import ceil

from django.utils.translation import gettext as _
from django.utils.translation import ngettext


class SignInError(Exception):
    """The message is for the person who tried."""


class WrongPicturesError(SignInError):
    def __init__(self) -> None:
        super().__init__(_("Not quite. Try your pictures again."))


class WaitError(SignInError):
    """There have been too many wrong tries, so this one was not looked at."""

    def __init__(self, seconds: int) -> None:
        self.seconds = seconds
        minutes = ceil(seconds / 60)
        message = ngettext(
            "Too many wrong tries. Wait %(minutes)d minute, then try again.",
            "Too many wrong tries. Wait %(minutes)d minutes, then try again.",
            minutes,
        )
        super().__init__(message % {"minutes": minutes})
