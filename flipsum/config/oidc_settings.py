"""Settings for OpenID Connect, which is on only when FLIPSUM_OIDC_ISSUER is set."""

import os
from importlib.util import find_spec
from typing import Any

from django.core.exceptions import ImproperlyConfigured

APPS = [
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
]
MIDDLEWARE = ["allauth.account.middleware.AccountMiddleware"]


def provider() -> dict[str, Any] | None:
    """The provider, as django-allauth takes it."""
    issuer = os.environ.get("FLIPSUM_OIDC_ISSUER", "").strip().rstrip("/")
    if not issuer:
        return None
    if find_spec("allauth") is None:
        raise ImproperlyConfigured(
            "FLIPSUM_OIDC_ISSUER needs an extra. Install it: .venv/bin/pip install -e '.[oidc]'"
        )
    # An identity token is trusted for having come straight from the provider over TLS.
    if not issuer.startswith(("https://", "http://127.0.0.1:")):
        raise ImproperlyConfigured(f"FLIPSUM_OIDC_ISSUER must start with https://, not {issuer!r}.")
    return {
        "provider_id": "school",
        "name": os.environ.get("FLIPSUM_OIDC_NAME", ""),
        "client_id": _required("FLIPSUM_OIDC_CLIENT_ID"),
        "secret": _required("FLIPSUM_OIDC_CLIENT_SECRET"),
        "settings": {
            "server_url": issuer,
            "scope": ["openid", "email"],
            "oauth_pkce_enabled": True,
            "auth_params": {"prompt": "select_account"},
            "verified_email": os.environ.get("FLIPSUM_OIDC_TRUST_EMAIL") == "1",
        },
    }


def _required(name: str) -> str:
    if not (value := os.environ.get(name, "").strip()):
        raise ImproperlyConfigured(f"FLIPSUM_OIDC_ISSUER is set, so {name} is needed too.")
    return value
