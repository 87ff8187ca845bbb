"""Finds the tables of answers in a file, and checks their headers."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

from common.spreadsheets import sheets
from common.spreadsheets.errors import TableError
from common.spreadsheets.workbooks import Row

MAX_BYTES = 200 * 1024 * 1024
NEEDED = ("learner", "a", "op", "b")
COLUMNS = (*NEEDED, "given", "correct", "at", "goal", "seconds", "age", "timed_by")


@dataclass(frozen=True)
class AnswerSheet:
    # How to name a row to the user, with its number to follow.
    place: str
    header: list[str]
    rows: Iterator[Row]


def heading(cell: str) -> str:
    return cell.strip(" \t\ufeff\u00a0\u200b\"'").lower()


def read_contents(file: BinaryIO) -> bytes:
    data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise TableError(f"The file is over the limit of {MAX_BYTES >> 20} MB.")
    return data


def read_sheets(data: bytes, max_rows: int, encoding: str) -> Iterator[AnswerSheet]:
    """The one table of a text file, or each sheet of a workbook that holds answers."""
    found = sheets.read_sheets(data, _likeness, max_rows=max_rows, encoding=encoding)
    tables = [sheet for sheet in found if sheet.likeness >= len(NEEDED)]
    return map(_checked, tables or [max(found, key=lambda sheet: sheet.likeness)])


def _likeness(cells: list[str]) -> int:
    return len({heading(cell) for cell in cells}.intersection(COLUMNS))


def _checked(sheet: sheets.Sheet) -> AnswerSheet:
    place = "Line" if sheet.title is None else f"Sheet {sheet.title!r}, row"
    line, names = sheet.line, [heading(cell) for cell in sheet.header]
    if sheet.likeness < 2:
        raise TableError(
            "No header was found. One of the first lines must name the columns "
            "learner, a, op, b, and given or correct."
        )
    missing = [repr(name) for name in NEEDED if name not in names]
    if "given" not in names and "correct" not in names:
        missing.append("'given' or 'correct'")
    if missing:
        raise TableError(f"{place} {line}: the header has no column {' and no '.join(missing)}.")
    for name in COLUMNS:
        if names.count(name) > 1:
            raise TableError(f"{place} {line}: the header has the column {name!r} twice.")
    return AnswerSheet(place, names, sheet.rows())
