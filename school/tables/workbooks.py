"""The rows of an .xlsx workbook, as text."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any
from zipfile import ZipFile, ZipInfo

from school.tables.archives import MEGABYTE, chunks, open_archive
from school.tables.errors import TableError, gettext_noop

Row = tuple[int, list[str]]

EXCEL_ROWS = 1_048_576
MOST_COLUMNS = 1000
# openpyxl streams a sheet's rows, but holds each row and each other part whole, at many times
# its size.
MOST_TEXT = 50 * MEGABYTE
MOST_HELD = 5 * MEGABYTE


def is_workbook(archive: ZipFile) -> bool:
    return "[Content_Types].xml" in archive.namelist()


def worksheets(data: bytes, most_rows: int) -> dict[str, Callable[[], Iterator[Row]]]:
    """For each sheet that is not hidden, a way to read its rows from the top."""
    archive = open_archive(data)
    if sum(_count_rows(archive, part) for part in archive.infolist()) > most_rows:
        raise too_many_rows(most_rows)
    # openpyxl takes a quarter of a second to import, which a text file need not wait for.
    from openpyxl import load_workbook

    with _workbook_errors():
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    if not shown:
        raise TableError(gettext_noop("The workbook has no sheets."))
    return {sheet.title: partial(_rows, sheet) for sheet in shown}


def too_many_rows(most: int) -> TableError:
    return TableError(
        gettext_noop("The file has over %(most)s rows, the limit. Split it."), most=f"{most:,}"
    )


def _count_rows(archive: ZipFile, part: ZipInfo) -> int:
    """Checks a part in a fraction of the time that parsing it would take. The header is no row."""
    is_sheet = "worksheets/" in part.filename
    most = MOST_TEXT if "sharedstrings" in part.filename.lower() else MOST_HELD
    rows = held = 0
    for chunk in chunks(archive, part):
        ended = chunk.count(b"</row>") + chunk.count(b":row>") // 2 if is_sheet else 0
        rows += ended
        held = 0 if ended or "media/" in part.filename else held + len(chunk)
        if held > most:
            raise TableError(
                gettext_noop("A part of the workbook is over the limit. Save the sheet as CSV.")
            )
    return max(0, rows - 1)


def _rows(sheet: Any) -> Iterator[Row]:
    with _workbook_errors():
        # Some programs record a sheet's size wrongly.
        sheet.reset_dimensions()
        for number, cells in enumerate(sheet.iter_rows(values_only=True), start=1):
            if number > EXCEL_ROWS:
                raise too_many_rows(EXCEL_ROWS)
            yield number, ["" if cell is None else str(cell) for cell in cells[:MOST_COLUMNS]]


@contextmanager
def _workbook_errors() -> Iterator[None]:
    # openpyxl warns of styles that it drops, and lets through whatever its parsers raise.
    warnings.filterwarnings("ignore", module="openpyxl")
    try:
        yield
    except TableError:
        raise
    except Exception as error:
        raise TableError(
            gettext_noop(
                "The file is not an .xlsx workbook, or is damaged. Save it again as .xlsx or .csv."
            )
        ) from error
