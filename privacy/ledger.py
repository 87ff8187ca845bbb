"""The file of erasures and revocations. It is outside every backup, so no restore turns it back.

A line is an erased person's random id, or `grant:VERSION:DIGEST`, which 0.1.0 skips.
"""

import os
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from uuid import UUID

from django.conf import settings

LEDGER = "erased.txt"
GRANT_LINE = re.compile(r"grant:(\d{1,9}):([0-9a-f]{32})")


def read_erasures() -> set[UUID]:
    ids = set()
    for line in _lines():
        with suppress(ValueError):
            ids.add(UUID(line))
    return ids


def write_erasures(ids: set[UUID]) -> None:
    _append([str(uid) for uid in ids - read_erasures()])


def read_versions() -> dict[str, int]:
    """The highest version of each grant that has ever been revoked, by its digest."""
    found = filter(None, map(GRANT_LINE.fullmatch, _lines()))
    return dict(sorted((line[2], int(line[1])) for line in found))


def write_versions(versions: Mapping[str, int]) -> None:
    known = read_versions()
    _append([f"grant:{n}:{digest}" for digest, n in versions.items() if n > known.get(digest, 0)])


def _lines() -> list[str]:
    path = settings.DATA_DIR / LEDGER
    return path.read_text(errors="replace").split() if path.exists() else []


def _append(lines: Collection[str]) -> None:
    if lines:
        with (settings.DATA_DIR / LEDGER).open("a") as ledger:
            # From a new line, in case the last write was cut short.
            ledger.write("".join(f"\n{line}" for line in lines))
            ledger.flush()
            os.fsync(ledger.fileno())
