"""Sets the calendar back in every Python process that has this folder on its PYTHONPATH."""

import os
import time

import time_machine

time_machine.travel(time.time() - float(os.environ.get("SECONDS_BACK", 0))).start()
