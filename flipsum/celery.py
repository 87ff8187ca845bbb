"""The Celery app. Each Django app keeps its jobs in `tasks.py`."""

import gc
import os
import warnings

from celery import Celery
from celery.exceptions import SecurityWarning
from celery.signals import worker_ready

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
def _spare_the_collector(**signal: object) -> None:
    """As in `flipsum.asgi`: a child's model is thousands of objects, all freed by their counts."""
    gc.freeze()
    gc.set_threshold(50_000)
