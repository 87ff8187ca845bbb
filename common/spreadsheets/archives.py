"""Opens a zip, or the zip that is a workbook, and never unpacks more than the limit."""

import copy
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from common.spreadsheets.errors import TableError, gettext_noop

MEGABYTE = 1024 * 1024
MAX_UNPACKED = 200 * MEGABYTE
MAX_MEMBERS = 2000
_DAMAGE = (
    BadZipFile,
    EOFError,
    NotImplementedError,
    OSError,
    OverflowError,
    ValueError,
    zlib.error,
)


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def open_archive(data: bytes) -> ZipFile:
    with _damage():
        archive = ZipFile(io.BytesIO(data))
    members = archive.infolist()
    if len(members) > MAX_MEMBERS:
        raise TableError(
            gettext_noop("The zip holds over %(limit)s files, the limit."), limit=MAX_MEMBERS
        )
    check_unpacked(unpacked_size(archive))
    # Python unpacks the other methods with no regard for the size asked for.
    if any(m.flag_bits & 1 or m.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for m in members):
        raise TableError(
            gettext_noop("The zip has a password or an unusual compression. Unzip it first.")
        )
    return archive


def unpacked_size(archive: ZipFile) -> int:
    return sum(member.file_size for member in archive.infolist())


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED:
        raise TableError(
            gettext_noop("The file unpacks to over %(limit)s MB, the limit."),
            limit=MAX_UNPACKED // MEGABYTE,
        )


def chunks(archive: ZipFile, member: ZipInfo) -> Iterator[bytes]:
    """A member's contents. One that is longer than it claims to be is refused as damaged."""
    # One byte more than declared fails the checksum, if that byte is there to be read.
    probe = copy.copy(member)
    probe.file_size += 1
    with _damage(), archive.open(probe) as file:
        while chunk := file.read(MEGABYTE):
            yield chunk


def contents(archive: ZipFile, member: ZipInfo) -> bytes:
    # Joining the chunks would hold it all twice.
    whole = io.BytesIO()
    whole.writelines(chunks(archive, member))
    return whole.getvalue()


@contextmanager
def _damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise TableError(
            gettext_noop("The file is damaged or cut short. Save or download it again.")
        ) from error
