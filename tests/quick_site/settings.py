"""A school's settings, but with quick password hashes, a fixed deal and more frequent jobs."""

from flipsum.settings import *  # noqa: F403
from flipsum.settings import CELERY_BEAT_SCHEDULE, INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.quick_site.deals.FixedDeals"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Tests wait for these.
CELERY_BEAT_SCHEDULE = CELERY_BEAT_SCHEDULE | {
    job: CELERY_BEAT_SCHEDULE[job] | {"schedule": 3}
    for job in ("heartbeat", "long-heartbeat", "analyse-recent")
}
