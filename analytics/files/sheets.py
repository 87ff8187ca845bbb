"""Finds the table in a file, however it was saved, and yields its rows as text."""

import codecs
import csv
import io
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import dropwhile, islice
from typing import Any, BinaryIO

MOST_BYTES = 200 * 1024 * 1024
# The header must be among this many lines at the top.
HEADER_LINES = 100
NEEDED = ("learner", "a", "op", "b")
COLUMNS = (*NEEDED, "given", "correct", "at", "goal", "seconds", "age")

_DELIMITERS = ",;\t|"
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"

Row = tuple[int, list[str]]


class TableError(Exception):
    """The file cannot be read. The message says where and why."""


@dataclass(frozen=True)
class Sheet:
    # How to name a row to the user, with its number to follow.
    place: str
    header: list[str]
    rows: Iterator[Row]


def heading(cell: str) -> str:
    return cell.strip(" \t\ufeff\u00a0\u200b\"'").lower()


def read_contents(file: BinaryIO) -> bytes:
    data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise TableError(f"The file is over the limit of {MOST_BYTES >> 20} MB.")
    return data


def read_sheets(data: bytes) -> Iterator[Sheet]:
    """The one table of a text file, or each sheet of a workbook that holds answers."""
    if data.startswith(_OLD_EXCEL):
        raise TableError("This is an old or locked Excel file. Save it as .xlsx or .csv.")
    if data.startswith(b"PK\x03\x04"):
        yield from _workbook_sheets(data)
    else:
        yield _text_sheet(data)


def _text_sheet(data: bytes) -> Sheet:
    encoding = _encoding(data)
    tops = {d: _top(_text_rows(data, encoding, d)) for d in _DELIMITERS}
    delimiter = max(tops, key=lambda d: _likeness(_likeliest(tops[d])))
    return _below_header("Line", _likeliest(tops[delimiter]), _text_rows(data, encoding, delimiter))


def _encoding(data: bytes) -> str:
    candidates = [name for mark, name in _MARKS if data.startswith(mark)][:1]
    start = data[:1000]
    if not candidates and start.count(0) > len(start) // 4:
        candidates = ["utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"]
    # Excel on Windows saves "CSV" in the Western code page.
    for name in candidates or ["utf-8-sig", "cp1252"]:
        try:
            data.decode(name)
        except UnicodeDecodeError:
            continue
        return name
    raise TableError("The file is not text that can be read. Save it as .xlsx or as CSV in UTF-8.")


def _text_rows(data: bytes, encoding: str, delimiter: str) -> Iterator[Row]:
    text = io.TextIOWrapper(io.BytesIO(data), encoding, newline="")
    # Without `strict`, a quotation mark left open would swallow the rows below it in silence.
    reader = csv.reader(text, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise TableError(
            f"Line {line}: a quotation mark is out of place, or a cell is far too long ({error})."
        ) from error


def _top(rows: Iterator[Row]) -> list[Row]:
    top: list[Row] = []
    # Quoted cells do not parse with the wrong delimiter. A real fault is met again when reading.
    with suppress(TableError):
        top.extend(islice(rows, HEADER_LINES))
    return top


def _workbook_sheets(data: bytes) -> Iterator[Sheet]:
    # openpyxl takes a quarter of a second to import, which a text file need not wait for.
    from openpyxl import load_workbook

    with _workbook_errors():
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise TableError(f"The workbook unpacks to over {MOST_BYTES >> 20} MB, the limit.")
        sheets = load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
    headers = [(s, _likeliest(list(islice(_sheet_rows(s), HEADER_LINES)))) for s in sheets]
    if not headers:
        raise TableError("The workbook has no sheets.")
    tables = [pair for pair in headers if _likeness(pair[1]) >= len(NEEDED)]
    for sheet, header in tables or [max(headers, key=lambda pair: _likeness(pair[1]))]:
        yield _below_header(f"Sheet {sheet.title!r}, row", header, _sheet_rows(sheet))


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    with _workbook_errors():
        # Some programs record a sheet's size wrongly.
        sheet.reset_dimensions()
        for number, cells in enumerate(sheet.iter_rows(values_only=True), start=1):
            yield number, ["" if cell is None else str(cell) for cell in cells]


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
            "The file is not an .xlsx workbook, or is damaged. Save it again as .xlsx or .csv."
        ) from error


def _likeness(row: Row) -> int:
    return len({heading(cell) for cell in row[1]}.intersection(COLUMNS))


def _likeliest(rows: Sequence[Row]) -> Row:
    """The first of the rows that look most like a header."""
    return max(rows, key=_likeness, default=(0, []))


def _below_header(place: str, header: Row, rows: Iterator[Row]) -> Sheet:
    line, names = header[0], [heading(cell) for cell in header[1]]
    if _likeness(header) < 2:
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
    return Sheet(place, names, dropwhile(lambda row: row[0] <= line, rows))
