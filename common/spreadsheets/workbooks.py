"""The rows of an .xlsx workbook, as text."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple
from zipfile import ZipFile, ZipInfo

from common.spreadsheets.archives import MEGABYTE, chunks, open_archive
from common.spreadsheets.errors import TableError, gettext_noop
from common.spreadsheets.layout import Layout, layout_of

Row = tuple[int, list[str]]

EXCEL_ROWS = 1_048_576
MAX_COLUMNS = 1000
# openpyxl streams a sheet's rows, but holds each row and each other part whole, at many times
# its size.
MAX_TEXT = 50 * MEGABYTE
MAX_BUFFERED = 5 * MEGABYTE
# It also takes its time over each sheet, and each XML element, however little they hold.
MAX_SHEETS = 200
MAX_ELEMENTS = 20_000_000


class Worksheet(NamedTuple):
    title: str
    # Reads its rows from the top, hidden ones included.
    rows: Callable[[], Iterator[Row]]
    hidden_rows: frozenset[int]


def is_workbook(archive: ZipFile) -> bool:
    return "[Content_Types].xml" in archive.namelist()


def worksheets(data: bytes, max_rows: int) -> list[Worksheet]:
    """The sheets that are not hidden."""
    archive = open_archive(data)
    counts = [_measure(archive, part) for part in archive.infolist()]
    if sum(rows for rows, _ in counts) > max_rows:
        raise too_many_rows(max_rows)
    if sum(elements for _, elements in counts) > MAX_ELEMENTS:
        raise TableError(
            gettext_noop("The workbook’s cells are over the limit. Save the sheet as CSV.")
        )
    # openpyxl takes a quarter of a second to import, which a text file need not wait for.
    from openpyxl import load_workbook

    with _workbook_errors():
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    if not shown:
        raise TableError(gettext_noop("The workbook has no sheets."))
    if len(shown) > MAX_SHEETS:
        raise TableError(
            gettext_noop("The workbook has over %(limit)s sheets, the limit."), limit=MAX_SHEETS
        )
    return [_worksheet(archive, sheet) for sheet in shown]


def _worksheet(archive: ZipFile, sheet: Any) -> Worksheet:
    with _workbook_errors():
        layout = layout_of(archive, archive.getinfo(sheet._worksheet_path))
    return Worksheet(sheet.title, partial(_merged_rows, sheet, layout), frozenset(layout.hidden))


def _merged_rows(sheet: Any, layout: Layout) -> Iterator[Row]:
    return layout.filled(_rows(sheet), MAX_COLUMNS)


def too_many_rows(limit: int) -> TableError:
    return TableError(
        gettext_noop("The file has over %(limit)s rows, the limit. Split it."), limit=f"{limit:,}"
    )


def _measure(archive: ZipFile, part: ZipInfo) -> tuple[int, int]:
    """A part's rows, less the header, and its elements, far sooner than parsing could tell."""
    is_sheet = "worksheets/" in part.filename
    limit = MAX_TEXT if "sharedstrings" in part.filename.lower() else MAX_BUFFERED
    rows = elements = held = 0
    for chunk in chunks(archive, part):
        ended = chunk.count(b"</row>") + chunk.count(b":row>") // 2 if is_sheet else 0
        rows += ended
        elements += chunk.count(b"<") - chunk.count(b"</")
        held = 0 if ended or "media/" in part.filename else held + len(chunk)
        if held > limit:
            raise TableError(
                gettext_noop("A part of the workbook is over the limit. Save the sheet as CSV.")
            )
    return max(0, rows - 1), elements


def _rows(sheet: Any) -> Iterator[Row]:
    with _workbook_errors():
        # Some programs record a sheet's size wrongly.
        sheet.reset_dimensions()
        rows = sheet.iter_rows(values_only=True)
        # A stray format on Excel's last row leaves a million empty ones above it.
        for number, cells in filter(itemgetter(1), enumerate(islice(rows, EXCEL_ROWS), start=1)):
            yield number, ["" if cell is None else str(cell) for cell in cells[:MAX_COLUMNS]]
        if next(rows, None) is not None:
            raise too_many_rows(EXCEL_ROWS)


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
