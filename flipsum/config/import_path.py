"""Keeps the current folder off `sys.path`, so that a `games.py` that lies there is never run.

Python's `-m`, Celery and Granian each put it there. Changing folder instead would change the
meaning of every relative path in the settings. This module is imported before the path is safe, so
it imports only what Python has loaded already.
"""

import os
import sys

# The checkout, or site-packages.
ROOT = os.path.realpath(os.path.join(__file__, "..", "..", ".."))  # noqa: PTH118


class _PathGuard:
    """A finder that finds nothing. It is asked first, and takes the folder off the path."""

    def __init__(self, folder: str) -> None:
        self.entries = ("", folder)

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if any(entry in sys.path for entry in self.entries):
            sys.path[:] = [entry for entry in sys.path if entry not in self.entries]


def current_folder() -> str | None:
    """None if it has been deleted."""
    try:
        return os.getcwd()  # noqa: PTH109
    except FileNotFoundError:
        return None


def undo_dash_m() -> None:
    """Take off the entry that `python -m` put first, unless Flipsum itself is there."""
    if not sys.flags.safe_path and sys.path[0] == current_folder() != ROOT:
        del sys.path[0]


def ignore_current_folder() -> None:
    """For the rest of this process, unless the folder is Flipsum's own or is in PYTHONPATH."""
    folder = current_folder()
    if folder and folder != ROOT and folder not in sys.path:
        sys.meta_path.insert(0, _PathGuard(folder))
