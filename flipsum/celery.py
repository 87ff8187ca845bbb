"""The Celery app. Each Django app keeps its jobs in `tasks.py`."""

import os
import warnings

from celery import Celery
from celery.exceptions import SecurityWarning
from celery.signals import worker_ready

from flipsum.serving.collector import tune_collector

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "flipsum.settings")
# The checks would import every page, and pandas with them, into each worker.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")
# Eight lines from each worker that runs as root. `flipsum serve` says so once.
warnings.filterwarnings("ignore", category=SecurityWarning)

app = Celery("flipsum")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
app.autodiscover_tasks()


@worker_ready.connect
def _tune_collector(**signal: object) -> None:
    tune_collector()
