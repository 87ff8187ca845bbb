"""A migrated database and the demo school's, each built once in a run and then copied."""

import fcntl
import os
import shutil
import subprocess
import sys

MIGRATE = "from flipsum.cli.database import open_database; open_database()"
ADD_DEMO = f"{MIGRATE}; from dashboards.demo import ensure_demo_school; ensure_demo_school()"


def copy_template(templates, data, *, demo):
    template = templates / ("demo" if demo else "empty")
    templates.mkdir(exist_ok=True)
    with template.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not template.exists():
            _build(template, ADD_DEMO if demo else MIGRATE)
    shutil.copytree(template, data)


def _build(template, code):
    draft = template.with_suffix(".draft")
    env = {
        **{name: value for name, value in os.environ.items() if not name.endswith("_URL")},
        "FLIPSUM_DATA_DIR": str(draft),
        "DJANGO_SETTINGS_MODULE": "tests.quick_site.settings",
    }
    subprocess.run([sys.executable, "-P", "-c", code], env=env, check=True)
    draft.rename(template)
