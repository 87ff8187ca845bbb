from contextlib import suppress
from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from school.models import User
from school.sign_in.devices import address_tries
from school.sign_in.errors import WaitError
from school.sign_in.throttle import tries_of, tries_of_username


class PasswordForm(AuthenticationForm):
    request: HttpRequest
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("That username and password do not match."),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A tablet's keyboard would cover the class code.
        del self.fields["username"].widget.attrs["autofocus"]

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        account = tries_of_username(self.cleaned_data["username"])
        address = address_tries(self.request)
        try:
            address.check()
            account.count()
        except WaitError as error:
            raise forms.ValidationError(str(error), code="wait") from error
        try:
            super().clean()
        except forms.ValidationError:
            with suppress(WaitError):
                address.count()
            raise
        account.clear()
        return self.cleaned_data


class ChangePasswordForm(PasswordChangeForm):
    """Slowed like signing in, as a device left signed in would otherwise allow free guesses."""

    user: User

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["old_password"].widget.attrs["autofocus"]

    def clean_old_password(self) -> str:
        tries = tries_of(self.user)
        try:
            tries.count()
        except WaitError as error:
            raise forms.ValidationError(str(error), code="wait") from error
        password = super().clean_old_password()
        tries.clear()
        return password
