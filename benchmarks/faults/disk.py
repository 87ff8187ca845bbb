"""A small disk in memory, which can be filled without filling the machine's own."""

import errno
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

MEGABYTES = 256


def private_mounts() -> list[str]:
    """What to put before a command so that it may mount a disk that only it sees. Empty if none."""
    as_user = [] if os.geteuid() == 0 else ["--map-current-user", "--keep-caps"]
    prefix = ["unshare", "--mount", *as_user]
    if not shutil.which("unshare"):
        return []
    with tempfile.TemporaryDirectory() as folder:
        tried = subprocess.run([*prefix, *_mount(folder)], capture_output=True, check=False)
    return [] if tried.returncode else prefix


def _mount(folder: str) -> list[str]:
    return ["mount", "-t", "tmpfs", "-o", f"size={MEGABYTES}m", "tmpfs", folder]


@contextmanager
def scratch_folder(*, own_disk: bool) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="flipsum-faults-") as folder:
        Path(folder).chmod(0o711)  # PostgreSQL may run as another user.
        if own_disk:
            subprocess.run(_mount(folder), check=True)
        try:
            yield Path(folder)
        finally:
            if own_disk:
                subprocess.run(["umount", "--lazy", folder], check=False)


def is_own_disk(folder: Path) -> bool:
    return folder.is_mount() and shutil.disk_usage(folder).total <= MEGABYTES * 1024**2


def fill(ballast: Path) -> None:
    """Add to this file until no room is left."""
    if not is_own_disk(ballast.parent):
        raise ValueError(f"{ballast.parent} is not a disk of this script's own.")
    with ballast.open("ab", buffering=0) as file:
        try:
            while True:
                file.write(bytes(1024**2))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
