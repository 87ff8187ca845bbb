"""The address at which people reach the site, for the settings."""

import os
import re

from django.core.exceptions import ImproperlyConfigured

ORIGIN = re.compile(r"https?://(?P<host>[a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?")


def from_environment(name: str = "FLIPSUM_URL") -> str:
    """Such as https://flipsum.example.org, or "" if it is not set."""
    url = os.environ.get(name, "").strip().lower().rstrip("/")
    if url and not ORIGIN.fullmatch(url):
        raise ImproperlyConfigured(
            f"{name} must be like https://flipsum.example.org, with no path, not {url!r}."
        )
    return url


def allowed_hosts(url: str) -> list[str]:
    if hosts := os.environ.get("FLIPSUM_HOSTS", "").replace(",", " ").split():
        return hosts
    if url.startswith("https:") and (origin := ORIGIN.fullmatch(url)):
        return [origin["host"], "localhost", "127.0.0.1", "[::1]"]
    # Tablets reach the site by whatever address the school's network gives it.
    return ["*"]
