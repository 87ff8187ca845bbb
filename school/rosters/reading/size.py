"""Tells, without parsing them, whether files may take more than a moment to read."""

import re
from collections.abc import Sequence

from common.spreadsheets import archives
from school.rosters.reading.files import File, count_lines, errors_in_file, unpack

SMALL_BYTES = 256 * 1024
SMALL_LINES = 2000
# A row from 10,000 on, or a column from AAA on. The empty cells before it all have to be made.
_FAR_CELL = re.compile(
    rb"""<(?:\w+:)?(?:c|row)\b[^<>]*?\sr\s*=\s*["'](?:[A-Z]{3}|[A-Z]*[0-9]{5})""", re.IGNORECASE
)


def is_large(files: Sequence[File]) -> bool:
    """Raises RosterError for a zip that is damaged or over the limits.

    >>> is_large([File("oak.txt", b"Ana\\n" * 35)]), is_large([File("all.txt", b"Ana\\n" * 5000)])
    (False, True)
    """
    if sum(map(_unpacked_size, files)) > SMALL_BYTES:
        return True
    # A zip may hold workbooks, which are zips themselves.
    tables = unpack(files)
    return (
        sum(map(_unpacked_size, tables)) > SMALL_BYTES
        or sum(map(count_lines, tables)) > SMALL_LINES
        or any(map(_has_far_cell, tables))
    )


def _unpacked_size(file: File) -> int:
    """As a zip declares it. One that holds more is refused as soon as it passes that size."""
    if len(file.data) > SMALL_BYTES or not archives.is_zip(file.data):
        return len(file.data)
    with errors_in_file(file.name):
        return archives.unpacked_size(archives.open_archive(file.data))


def _has_far_cell(file: File) -> bool:
    if not archives.is_zip(file.data):
        return False
    with errors_in_file(file.name):
        book = archives.open_archive(file.data)
        return any(_FAR_CELL.search(archives.contents(book, part)) for part in book.infolist())
