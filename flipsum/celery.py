"""The Celery app. Each Django app keeps its jobs in `tasks.py`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "flipsum.settings")
# The checks would import every page, and pandas with them, into each worker.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("flipsum")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
app.autodiscover_tasks()
