"""Rosters and records of a given size."""

import io
import json
import struct
import zipfile
from collections.abc import Iterable, Mapping
from itertools import chain, repeat

from openpyxl import Workbook

from benchmarks.limits.trials import MEGABYTE


def class_list(rows: int, size: int = 0) -> bytes:
    """A column that nothing reads pads it to exactly `size` bytes.

    Its heading's emoji makes Python hold the text, if decoded whole, at four bytes a letter.
    """
    lines = [
        "Name,Class,Age,Notes 🙂\n".encode(),
        *(b"Ana %d,Oak %d,6," % (n, n // 30) for n in range(rows)),
    ]
    each, more = divmod(max(0, size - sum(map(len, lines)) - rows), rows)
    padded = (line + b"x" * (each + (n < more)) + b"\n" for n, line in enumerate(lines[1:]))
    return lines[0] + b"".join(padded)


def zipped(members: Mapping[str, Iterable[bytes]]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, chunks in members.items():
            with archive.open(name, "w") as member:
                member.writelines(chunks)
    return packed.getvalue()


def megabytes(unit: bytes, count: int) -> Iterable[bytes]:
    return repeat(unit * (MEGABYTE // len(unit)), count)


def understated(packed: bytes) -> bytes:
    """The zip's directory says that its last file holds 1,000 bytes."""
    altered = bytearray(packed)
    struct.pack_into("<I", altered, altered.rindex(b"PK\x01\x02") + 24, 1000)
    return bytes(altered)


def workbook(rows: Iterable[bytes], *, sheets: int = 1) -> bytes:
    """With `rows` of XML under a heading, in each sheet."""
    book, file = Workbook(), io.BytesIO()
    for sheet in [book.worksheets[0], *(book.create_sheet() for _ in range(sheets - 1))]:
        sheet.append(["Name"])
    book.save(file)
    with zipfile.ZipFile(file) as archive:
        parts = {name: archive.read(name).partition(b"</sheetData>") for name in archive.namelist()}
    return zipped(
        {
            name: chain([top], rows if end else (), [end, rest])
            for name, (top, end, rest) in parts.items()
        }
    )


def sheet_rows(count: int) -> Iterable[bytes]:
    return (b'<row><c t="inlineStr"><is><t>Ana %d</t></is></c></row>' % n for n in range(count))


def record(size: int) -> bytes:
    sound = {"game": "fifty-or-under", "players": 2, "moves": [[0, "push", 9]]}
    return json.dumps(sound).encode().rjust(size) + b"\n"
