"""Django's settings. What a school may change comes from the environment: see docs/operating.md."""

import os
from pathlib import Path

import django_stubs_ext
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from flipsum.config import connections, data_folder, languages, oidc_settings, site_url

# Lets Django's classes take type arguments at run time, as in `ModelForm[Sequence]`.
django_stubs_ext.monkeypatch()


def _whole_number(name: str, default: int) -> int:
    value = os.environ.get(name) or str(default)
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value)


DATA_DIR = data_folder.prepare()
# A wheel carries the top-level templates/ and static/ inside the package.
ASSETS_DIR = data_folder.CHECKOUT or data_folder.PACKAGE

SECRET_KEY = os.environ.get("FLIPSUM_SECRET_KEY") or data_folder.secret_key(DATA_DIR)
DEBUG = os.environ.get("FLIPSUM_DEBUG") == "1"
SITE_URL = site_url.from_environment()
XAPI_URL = site_url.from_environment("FLIPSUM_XAPI_URL")
ALLOWED_HOSTS = site_url.allowed_hosts(SITE_URL)
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
if SITE_URL.startswith("https:"):
    # Flipsum itself speaks plain HTTP, so a proxy stands in front of it.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = SITE_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "flipsum",
    "school",
    "games",
    "analytics",
    "tutoring",
    "privacy",
    "dashboards",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "school.middleware.LanguageMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "flipsum.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["school.templatetags.today"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
    # For the table's scenes alone.
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS_DIR / "templates"],
        "OPTIONS": {"environment": "games.table.drawing.environment"},
    },
]

DATABASES = {"default": connections.database(DATA_DIR)}
CACHES = connections.caches()
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "school.User"
AUTHENTICATION_BACKENDS = ["school.sign_in.backends.SchoolBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "school:sign-in"
LOGIN_REDIRECT_URL = "start"
SESSION_ENGINE = "school.sign_in.sessions"
SESSION_EXPIRE_AT_BROWSER_CLOSE = True
CHILD_IDLE_MINUTES = max(1, _whole_number("FLIPSUM_CHILD_IDLE_MINUTES", 15))
STAFF_IDLE_MINUTES = max(1, _whole_number("FLIPSUM_STAFF_IDLE_MINUTES", 120))
CSRF_FAILURE_VIEW = "flipsum.views.stale_form"

OIDC_PROVIDER = oidc_settings.provider()
if OIDC_PROVIDER:
    INSTALLED_APPS += oidc_settings.APPS
    MIDDLEWARE += oidc_settings.MIDDLEWARE
    SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [OIDC_PROVIDER]}}
    SOCIALACCOUNT_ADAPTER = "school.sign_in.oidc.StaffOnlyAdapter"
    # By a link: the content security policy stops a form from leading to another host.
    SOCIALACCOUNT_LOGIN_ON_GET = True

DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024
MAX_JSON_DEPTH = 20
MOVES_PER_SECOND = _whole_number("FLIPSUM_MOVES_PER_SECOND", 50)

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    },
}

LANGUAGE_CODE = "en"
LOCALE_PATHS = [data_folder.PACKAGE / "locale"]
LANGUAGES = languages.offered(LOCALE_PATHS[0])
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
# Files are served from where they lie, so there is no collectstatic step to forget.
WHITENOISE_USE_FINDERS = True

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "school.tokens.HashedTokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["flipsum.api.limits.BoundedJSONParser"],
    "EXCEPTION_HANDLER": "flipsum.api.limits.handle_exception",
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "flipsum.api.formats.QuickNegotiation",
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "flipsum.api.schema.ApiSchema",
    "DEFAULT_PAGINATION_CLASS": "flipsum.api.limits.NumberedPages",
    "PAGE_SIZE": 100,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Flipsum",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
}

BACKUP_DIR = Path(os.environ.get("FLIPSUM_BACKUP_DIR") or DATA_DIR / "backups").absolute()
KEEP_BACKUPS = _whole_number("FLIPSUM_KEEP_BACKUPS", 14)

CELERY_BROKER_URL, CELERY_BROKER_TRANSPORT, CELERY_BROKER_TRANSPORT_OPTIONS = connections.broker(
    DATA_DIR
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# So that a worker busy with one job leaves the next to a worker that is free.
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_TASK_ROUTES = {
    "school.tasks.read_upload": {"queue": "long"},
    "school.tasks.import_roster": {"queue": "long"},
    "school.tasks.sweep_imports": {"queue": "long"},
    "flipsum.tasks.nightly": {"queue": "long"},
    "flipsum.tasks.count_running_day": {"queue": "long"},
    "dashboards.tasks.purge": {"queue": "long"},
}
CELERY_TASK_IGNORE_RESULT = True
# How long moves are gathered before the analysis is told of them. With 0, it is told of each.
ANALYSIS_BATCH_SECONDS = 0.2
# A task may be lost, as a periodic sweep catches up. So no request waits for the broker.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# Every job runs at an interval and catches up by itself, so the schedule needs no file.
CELERY_BEAT_SCHEDULER = "flipsum.clock.scheduler:ElapsedTimeScheduler"
CELERY_BEAT_SCHEDULE: dict[str, dict[str, object]] = {
    "heartbeat": {
        "task": "flipsum.tasks.heartbeat",
        "schedule": 30,
        "args": ["worker"],
        "options": {"expires": 30},
    },
    "long-heartbeat": {
        "task": "flipsum.tasks.heartbeat",
        "schedule": 30,
        "args": ["long-worker"],
        "options": {"expires": 30, "queue": "long"},
    },
    "purge": {"task": "dashboards.tasks.purge", "schedule": 1800, "options": {"expires": 1800}},
    "nightly": {"task": "flipsum.tasks.nightly", "schedule": 600, "options": {"expires": 600}},
    "running-day": {"task": "flipsum.tasks.count_running_day", "schedule": 24 * 3600},
    "forget-sign-ins": {"task": "school.tasks.forget_expired_sign_ins", "schedule": 3600},
    "imports": {"task": "school.tasks.sweep_imports", "schedule": 120, "options": {"expires": 120}},
    "analyse-recent": {
        "task": "analytics.tasks.sweep",
        "schedule": 10,
        "kwargs": {"hours": 72},
        "options": {"expires": 10},
    },
    "clocks": {"task": "games.tasks.run_clocks", "schedule": 3, "options": {"expires": 3}},
    "update-outdated-analysis": {
        "task": "analytics.tasks.update_outdated",
        "schedule": 10,
        "options": {"expires": 10, "queue": "long"},
    },
    "growth-reports": {
        "task": "tutoring.tasks.make_growth_reports",
        "schedule": 30,
        "options": {"expires": 30, "queue": "long"},
    },
    "analyse-all": {"task": "analytics.tasks.sweep", "schedule": 600, "options": {"expires": 600}},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "flipsum.config.logs.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # Refusals are routine.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
