"""Kolibri's web application alone. This file runs in Kolibri's environment, not in Flipsum's.

Run as a script, it adds learners, and writes their session keys to the file that is named.
"""

import json
import sys
from pathlib import Path
from typing import Any

from kolibri.utils.main import initialize


def application() -> Any:
    initialize(skip_update=True)
    from kolibri.deployment.default.wsgi import application

    return application


def add_learners(count: int, keys: Path) -> None:
    initialize()
    from django.test import Client
    from kolibri.core.auth.models import Facility, FacilityUser
    from kolibri.core.device.utils import provision_device

    facility = Facility.objects.create(name="Benchmark (simulated)")
    provision_device(default_facility=facility)
    sessions = []
    for number in range(count):
        browser = Client()
        browser.force_login(FacilityUser.objects.create(username=f"n{number}", facility=facility))
        sessions.append(browser.cookies["kolibri"].value)
    keys.write_text(json.dumps(sessions))


if __name__ == "__main__":
    add_learners(int(sys.argv[1]), Path(sys.argv[2]))
