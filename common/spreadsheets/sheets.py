"""Finds the tables in a file, however it was saved, and yields their rows as text."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import dropwhile, islice

from common.spreadsheets.archives import is_zip
from common.spreadsheets.encodings import encoding_of, not_text
from common.spreadsheets.errors import TableError, gettext_noop
from common.spreadsheets.workbooks import MAX_COLUMNS, Row, worksheets

# The header must be among this many lines at the top.
HEADER_LINES = 100
MAX_LINE_LENGTH = 128 * 1024

_DELIMITERS = ",;\t|"
_OTHER_FORMATS = re.compile(
    rb'\s*(%PDF|\x89PNG|\xff\xd8\xff|{\\rtf|<\?xml|<!doc|<html|[\[{]\s*["{])', re.I
)
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"

# How much a row looks like the header that the caller wants: 0 for not at all.
Likeness = Callable[[list[str]], int]


@dataclass(frozen=True)
class Sheet:
    """A text file, or one sheet of a workbook. With no header, `line` and `likeness` are 0."""

    title: str | None
    line: int
    header: list[str]
    likeness: int
    all_rows: Callable[[], Iterator[Row]]
    delimiter: str | None = None
    encoding: str | None = None
    hidden_rows: frozenset[int] = frozenset()

    def rows(self) -> Iterator[Row]:
        """The rows below the header, each with its number."""
        line = self.line
        return dropwhile(lambda row: row[0] <= line, self.all_rows())


def read_sheets(
    data: bytes, likeness: Likeness, *, max_rows: int, encoding: str = ""
) -> list[Sheet]:
    """A workbook of over `max_rows` is refused at once. Text is quick enough to count as read."""
    if data.startswith(_OLD_EXCEL):
        raise TableError(
            gettext_noop("This is an old or locked Excel file. Save it as .xlsx or .csv.")
        )
    if is_zip(data):
        return [
            replace(_sheet(title, rows, _top(rows()), likeness), hidden_rows=hidden)
            for title, rows, hidden in worksheets(data, max_rows)
        ]
    if _OTHER_FORMATS.match(data[:1000]):
        raise not_text()
    return [_text_sheet(data, encoding_of(data, encoding), likeness)]


def _sheet(
    title: str | None, rows: Callable[[], Iterator[Row]], top: list[Row], likeness: Likeness
) -> Sheet:
    """The header is the first of the rows that look most like one."""
    line, header = max(top, key=lambda row: likeness(row[1]), default=(0, []))
    score = likeness(header)
    return Sheet(title, line, header, score, rows) if score else Sheet(title, 0, [], 0, rows)


def _top(rows: Iterator[Row]) -> list[Row]:
    top: list[Row] = []
    # Quoted cells do not parse with the wrong delimiter. A real fault is met again when reading.
    with suppress(TableError):
        top.extend((line, cells[:MAX_COLUMNS]) for line, cells in islice(rows, HEADER_LINES))
    return top


def _text_sheet(data: bytes, encoding: str, likeness: Likeness) -> Sheet:
    for end in range(MAX_LINE_LENGTH, len(data), MAX_LINE_LENGTH):
        if all(data.find(mark, end - MAX_LINE_LENGTH, end) < 0 for mark in b"\n\r"):
            raise TableError(gettext_noop("A line is far too long for a table."))

    def split_by(delimiter: str) -> tuple[tuple[int, int], Sheet]:
        rows = partial(_text_rows, data, encoding, delimiter)
        top = _top(rows())
        sheet = replace(_sheet(None, rows, top, likeness), delimiter=delimiter, encoding=encoding)
        # With no header to go by, the delimiter splits the most rows. Names hold commas too.
        split_rows = sum(len(cells) > 1 for _, cells in top)
        return (sheet.likeness, 2 * split_rows - (delimiter == ",") if split_rows else -1), sheet

    return max(map(split_by, _DELIMITERS), key=lambda tried: tried[0])[1]


def _text_rows(data: bytes, encoding: str, delimiter: str) -> Iterator[Row]:
    text = io.TextIOWrapper(io.BytesIO(data), encoding, newline="")
    # Without `strict`, a quotation mark left open would swallow the rows below it in silence.
    reader = csv.reader(text, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except UnicodeError as error:
        raise not_text() from error
    except csv.Error as error:
        raise TableError(
            gettext_noop("a quotation mark is out of place, or a cell is far too long."), line=line
        ) from error
