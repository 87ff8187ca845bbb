"""The database, broker and cache: in the data folder, unless the environment names servers."""

import os
from pathlib import Path
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from flipsum.database.checkpoints import AUTOMATIC_AFTER_PAGES, has_reset_bug

POSTGRESQL = "django.db.backends.postgresql"
SQLITE = "django.db.backends.sqlite3"
# A move waits this long at most for a Redis that does not answer.
REDIS_TIMEOUTS = {"socket_connect_timeout": 1, "socket_timeout": 2}


def database(folder: Path) -> dict[str, Any]:
    if not (url := os.environ.get("DATABASE_URL")):
        return {
            "ENGINE": SQLITE,
            "NAME": folder / "flipsum.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # Without IMMEDIATE and WAL, writers that overlap fail instead of waiting.
                "transaction_mode": "IMMEDIATE",
                "init_command": "; ".join(f"PRAGMA {each}" for each in _pragmas()),
                "timeout": 20,
            },
        }
    try:
        parsed = dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    except ValueError:
        parsed = {}
    if parsed.get("ENGINE") != POSTGRESQL or not parsed["NAME"]:
        # The address itself stays out of the message, as it holds a password.
        raise ImproperlyConfigured("DATABASE_URL must be like postgres://USER:PASSWORD@HOST/NAME.")
    options: Any = parsed.get("OPTIONS", {})
    return {**parsed, "OPTIONS": {"connect_timeout": 5, **options}}


def _pragmas() -> list[str]:
    pragmas = ["journal_mode=WAL", "synchronous=FULL", "secure_delete=ON"]
    pragmas.append(f"journal_size_limit={16 * 1024**2}")
    if has_reset_bug():
        pragmas.append(f"wal_autocheckpoint={AUTOMATIC_AFTER_PAGES}")
    return pragmas


def broker(folder: Path) -> tuple[str, str | None, dict[str, Any]]:
    """Celery's broker address, transport and transport options."""
    if url := _redis_url():
        return url, None, {**REDIS_TIMEOUTS, "max_retries": 0}
    options = {"data_folder_in": str(folder / "queue"), "polling_interval": 0.2}
    return "filesystem://localhost", "flipsum.backends.broker:Transport", options


def caches() -> dict[str, dict[str, Any]]:
    """The default may be one process's memory, so nothing that must be shared belongs in it."""
    if url := _redis_url():
        redis = {"LOCATION": url, "OPTIONS": REDIS_TIMEOUTS}
        return {
            "default": {"BACKEND": "flipsum.backends.cache.RedisCache", **redis},
            "uploads": {"BACKEND": "flipsum.backends.cache.PooledRedisCache", **redis},
        }
    memory = "django.core.cache.backends.locmem.LocMemCache"
    return {"default": {"BACKEND": memory, "OPTIONS": {"MAX_ENTRIES": 5000}}}


def _redis_url() -> str:
    url = os.environ.get("REDIS_URL", "")
    if url and not url.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must be like redis://HOST:6379/0.")
    return url
