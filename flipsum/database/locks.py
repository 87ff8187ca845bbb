"""Locks between the commands and processes of one installation. Each ends with its process."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from zlib import crc32

from django.conf import settings
from django.db import connection


class BusyError(Exception):
    """Another process holds the lock."""


@contextmanager
def folder_lock(name: str, *, shared: bool = False, wait: bool = True) -> Iterator[None]:
    """Between the processes that use this data folder."""
    with (settings.DATA_DIR / f"{name}.lock").open("a") as file:
        try:
            mode = fcntl.LOCK_SH if shared else fcntl.LOCK_EX
            fcntl.flock(file, mode if wait else mode | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BusyError(name) from None
        yield


@contextmanager
def database_lock(name: str) -> Iterator[None]:
    """Between the processes that use this database, on any machine."""
    if connection.vendor == "sqlite":
        with folder_lock(name):
            yield
        return
    # On a connection of its own, which no transaction or error of the caller's can end.
    holder = connection.copy()
    try:
        with holder.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [crc32(name.encode())])
        yield
    finally:
        holder.close()
