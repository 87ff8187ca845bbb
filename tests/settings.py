"""Settings for unit tests. Browser tests run `flipsum serve` itself, with a real worker."""

import atexit
import os
import shutil
import tempfile

os.environ["FLIPSUM_DATA_DIR"] = tempfile.mkdtemp(prefix="flipsum-tests-")
atexit.register(shutil.rmtree, os.environ["FLIPSUM_DATA_DIR"], ignore_errors=True)

if "REDIS_URL" in os.environ:
    # Each of pytest's processes has one of Redis's numbered databases to itself.
    number = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    os.environ["REDIS_URL"] = f"{os.environ['REDIS_URL'].rpartition('/')[0]}/{number}"

from flipsum.settings import *  # noqa: E402, F403
from flipsum.settings import DATA_DIR, DATABASES  # noqa: E402

if "DATABASE_URL" not in os.environ:
    # A file rather than memory, so that tests with threads meet SQLite's real locks.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CELERY_TASK_ALWAYS_EAGER = True
CELERY_TASK_EAGER_PROPAGATES = True
ANALYSIS_BATCH_SECONDS = 0
WHITENOISE_AUTOREFRESH = True
MOVES_PER_SECOND = 100_000
