"""OpenID Connect. django-allauth speaks the protocol, and is stopped before it stores anything.

This module is imported only when a provider is set, since allauth is an optional extra.
"""

import logging
from typing import Any, NoReturn
from urllib.parse import urlsplit

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from allauth.socialaccount.providers.openid_connect import views
from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from requests import RequestException

from school.models import Role, User

logger = logging.getLogger(__name__)

NEEDING_HTTPS = {"login.microsoftonline.com", "login.microsoftonline.us", "sts.windows.net"}


class StaffOnlyAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> NoReturn:
        email = _verified_email(request, sociallogin)
        staff = User.objects.filter(is_active=True).exclude(role=Role.STUDENT).exclude(email="")
        # Compared here, as a database may take two different letters for one in another case.
        found = [each for each in staff if each.email.lower() == email.lower()]
        if len(found) != 1:
            problem = _("Ask your administrator to put %(email)s on your account, and no other.")
            raise ImmediateHttpResponse(_refuse(request, problem % {"email": email}, 403))
        login(request, found[0])
        raise ImmediateHttpResponse(redirect(sociallogin.get_redirect_url(request) or "start"))

    def on_authentication_error(
        self, request: HttpRequest, provider: Any, **details: Any
    ) -> NoReturn:
        if error := details.get("exception"):
            logger.warning("OpenID Connect failed.", exc_info=error)
        problem = _("The sign-in was cancelled, took too long or was refused by the provider.")
        raise ImmediateHttpResponse(_refuse(request, problem, 401))


def _verified_email(request: HttpRequest, sociallogin: SocialLogin) -> str:
    """No other claim stands in for a missing one: a provider need not check a username."""
    address = next(iter(sociallogin.email_addresses), None)
    # Microsoft's optional claim: whether the account's organisation owns the address's domain.
    owns_domain = sociallogin.account.extra_data.get("id_token", {}).get("xms_edov")
    if address is None:
        problem = _(
            "The provider sent no email address for that account. Use your password, and ask "
            "whoever manages the account to give it one."
        )
    elif address.verified if owns_domain is None else str(owns_domain).lower() in ("true", "1"):
        return str(address.email)
    else:
        problem = _("The provider did not vouch for that account’s email address.")
    raise ImmediateHttpResponse(_refuse(request, problem, 403))


def _lacks_https(request: HttpRequest) -> bool:
    """The provider would show an error of its own, which does not say why."""
    provider: Any = settings.OIDC_PROVIDER
    is_local = split_domain_port(request.get_host())[0] in ("localhost", "127.0.0.1")
    is_needed = urlsplit(provider["settings"]["server_url"]).hostname in NEEDING_HTTPS
    return is_needed and not (request.is_secure() or is_local)


def _refuse(request: HttpRequest, problem: str, status: int) -> HttpResponse:
    return render(request, "school/sign_in/refused.html", {"problem": problem}, status=status)


def through_provider(request: HttpRequest, provider_id: str, returning: bool) -> HttpResponse:
    if _lacks_https(request):
        problem = _(
            "Microsoft signs people in only to an https:// address. Use your password, and ask "
            "whoever runs Flipsum to set up HTTPS."
        )
        return _refuse(request, problem, 403)
    view = views.callback if returning else views.login
    try:
        response: HttpResponse = view(request, provider_id)
    except RequestException:
        logger.warning("The OpenID Connect provider cannot be reached.", exc_info=True)
        return _refuse(request, _("The provider cannot be reached. Use your password."), 502)
    return response


# allauth looks these up by name. Its other pages (signing up, resets by mail) are left out.
urlpatterns = [
    path("<provider_id>/", through_provider, {"returning": False}, "openid_connect_login"),
    path(
        "<provider_id>/callback/", through_provider, {"returning": True}, "openid_connect_callback"
    ),
]
