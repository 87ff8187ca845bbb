"""Rows as CSV or .xlsx, a piece at a time. No cell can run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

Cell = str | int | float | None
Row = Sequence[Cell]

BATCH_ROWS = 1000
# Excel's limit, less the header. Further rows go on further sheets.
ROWS_TO_A_SHEET = 1_048_575

# A sign alone, as in the `op` column, is text to a spreadsheet.
_FORMULA = re.compile(r"[\t\r]|\s*[=@\uff1d\uff20]|\s*[-+\uff0b\uff0d].", re.DOTALL)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_SCHEMAS = "http://schemas.openxmlformats.org"
_PACKAGE = f"{_SCHEMAS}/package/2006"
_LINKS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
XLSX_TYPE = f"{_TYPE}.sheet"


def as_csv(header: Row, rows: Iterable[Row]) -> Iterator[bytes]:
    # Without a byte-order mark, Excel garbles names that are not in ASCII.
    yield "\ufeff".encode()
    for batch in _batches(chain([header], rows)):
        text = io.StringIO()
        csv.writer(text).writerows([_as_text(cell) for cell in row] for row in batch)
        yield text.getvalue().encode()


def _as_text(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def as_xlsx(header: Row, rows: Iterable[Row]) -> Iterator[bytes]:
    """Written here because openpyxl and XlsxWriter send nothing until the whole file is made."""
    pipe, left = _Pipe(), iter(rows)
    with ZipFile(pipe, "w", ZIP_DEFLATED, compresslevel=1) as book:
        first = list(islice(left, 1))
        for sheets in count(1):
            with book.open(f"xl/worksheets/sheet{sheets}.xml", "w") as sheet:
                sheet.write(f'<worksheet xmlns="{_SCHEMAS}/spreadsheetml/2006/main">'.encode())
                sheet.write(b"<sheetData>")
                for batch in _batches(chain([header], first, islice(left, ROWS_TO_A_SHEET - 1))):
                    sheet.write("".join(map(_row_xml, batch)).encode())
                    yield pipe.take()
                sheet.write(b"</sheetData></worksheet>")
            if not (first := list(islice(left, 1))):
                break
        for name, xml in _index_parts(range(1, sheets + 1)).items():
            book.writestr(name, xml)
    yield pipe.take()


class _Pipe(io.RawIOBase):
    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def write(self, piece: bytes) -> int:  # type: ignore[override]
        self._pieces.append(bytes(piece))
        return len(piece)

    def take(self) -> bytes:
        taken, self._pieces = b"".join(self._pieces), []
        return taken


def _batches(rows: Iterator[Row]) -> Iterator[list[Row]]:
    while batch := list(islice(rows, BATCH_ROWS)):
        yield batch


def _row_xml(row: Row) -> str:
    return f"<row>{''.join(map(_cell_xml, row))}</row>"


def _cell_xml(cell: Cell) -> str:
    if isinstance(cell, str):
        text = escape(_NOT_XML.sub("", cell))
        return f'<c t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'
    return "<c/>" if cell is None else f"<c><v>{cell}</v></c>"


def _index_parts(sheets: range) -> dict[str, str]:
    def each(template: str) -> str:
        return "".join(template.replace("#", str(number)) for number in sheets)

    def links(inside: str) -> str:
        return f'<Relationships xmlns="{_PACKAGE}/relationships">{inside}</Relationships>'

    return {
        "[Content_Types].xml": (
            f'<Types xmlns="{_PACKAGE}/content-types"><Default Extension="rels" '
            'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            f'<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>'
            + each(
                '<Override PartName="/xl/worksheets/sheet#.xml" '
                f'ContentType="{_TYPE}.worksheet+xml"/>'
            )
            + "</Types>"
        ),
        "_rels/.rels": links(
            f'<Relationship Id="book" Type="{_LINKS}/officeDocument" Target="xl/workbook.xml"/>'
        ),
        "xl/workbook.xml": (
            f'<workbook xmlns="{_SCHEMAS}/spreadsheetml/2006/main" xmlns:r="{_LINKS}"><sheets>'
            + each('<sheet name="Sheet#" sheetId="#" r:id="sheet#"/>')
            + "</sheets></workbook>"
        ),
        "xl/_rels/workbook.xml.rels": links(
            each(
                f'<Relationship Id="sheet#" Type="{_LINKS}/worksheet" '
                'Target="worksheets/sheet#.xml"/>'
            )
        ),
    }
