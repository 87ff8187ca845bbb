"""Sets the calendar back in every Python process that has this folder on its PYTHONPATH."""

import os
import time

import time_machine

# pytest imports this too, as it looks for doctests.
if seconds := os.environ.get("SECONDS_BACK"):
    time_machine.travel(time.time() - float(seconds)).start()
