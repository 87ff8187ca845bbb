"""From a file, a folder or a zip to the tables in it, within the limits."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from common.spreadsheets import archives
from common.spreadsheets.errors import TableError, gettext_noop
from common.spreadsheets.sheets import Likeness, Sheet, read_sheets
from common.spreadsheets.totals import is_also_a_name, is_total
from common.spreadsheets.workbooks import EXCEL_ROWS, is_workbook, too_many_rows
from school.rosters.reading.decisions import Place
from school.rosters.reading.roster import Roster, RosterError

MAX_BYTES = 20 * archives.MEGABYTE
MAX_ROWS = 200_000
# In all of the files together, empty ones included.
MAX_LINES = 2_000_000
# An export has a few tables, but there may be any number of class lists.
MAX_LISTED = 400_000
SUFFIXES = {".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls"}
_HOLDS_SOMETHING = re.compile(r"[^\s\0\x1a\u200b\ufeff-]")
_FENCE = re.compile(r"```\w*")
_WORDS = re.compile(r"[^\W\d]")
_NOT_A_LIST = re.compile(r"(^|/)(\.|~\$|__macosx/|readme|licen[cs]e)", re.IGNORECASE)


class File(NamedTuple):
    name: str
    data: bytes


@dataclass(frozen=True)
class RosterTable:
    file: str
    sheet: Sheet
    # Its commas have a space after them.
    is_spaced: bool

    @property
    def title(self) -> str:
        """What its maker called it: the sheet's title, or the file's name with no ending."""
        title = self.sheet.title
        return title if title and not _is_default_title(title) else PurePosixPath(self.file).stem

    @property
    def code_page(self) -> str:
        """Empty for Unicode."""
        encoding = self.sheet.encoding or "utf"
        return "" if encoding.startswith("utf") else encoding

    def place(self, row: int | None = None) -> Place:
        title = self.sheet.title
        return Place(f"{self.file} ({title})" if title else self.file, row)

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """The rows that hold something, hidden ones included."""
        count = 0
        with errors_in_file(self.place().file):
            for seen, (line, cells) in enumerate(self.sheet.rows()):
                if not self._is_filler(cells):
                    count += 1
                    yield line, cells
                if count > MAX_ROWS or seen > EXCEL_ROWS:
                    raise too_many_rows(MAX_ROWS)

    def _is_filler(self, cells: list[str]) -> bool:
        """An empty row, a total, or the header again where two lists were pasted together."""
        filled = filter(_HOLDS_SOMETHING.search, filter(None, cells))
        first = next(filled, None)
        if first is None or cells == self.sheet.header:
            return True
        # With other words beside it, a total gets a note from whoever reads it.
        is_footer = (is_total(first) and not is_also_a_name(first)) or _FENCE.fullmatch(first)
        return bool(is_footer) and not _WORDS.search(first.partition(":")[2] + "".join(filled))


def shown_rows(roster: Roster, table: RosterTable) -> Iterator[tuple[int, list[str]]]:
    """Hiding or filtering is how people take a child off a list and keep the row."""
    for line, cells in table.rows():
        if line in table.sheet.hidden_rows:
            roster.note(table.place(line), gettext_noop("The row is hidden, and is left out."))
        else:
            yield line, cells


def _is_default_title(title: str) -> bool:
    return bool(re.fullmatch(r"(sheet|feuil|hoja|tabelle|blad) ?[0-9]*", title, re.IGNORECASE))


@contextmanager
def errors_in_file(file: str) -> Iterator[None]:
    try:
        yield
    except TableError as error:
        raise RosterError(file, error) from error
    except OSError as error:
        cause = TableError(gettext_noop("It cannot be opened: %(cause)s."), cause=error.strerror)
        raise RosterError(file, cause) from error


def check_size(name: str, size: int) -> None:
    if size > MAX_BYTES:
        text = gettext_noop("It is over %(limit)s MB, the limit. Zip it, or split it.")
        raise RosterError(name, TableError(text, limit=MAX_BYTES // archives.MEGABYTE))


def files_at(path: Path) -> list[File]:
    """The file, or the tables in the folder and the folders inside it."""
    with errors_in_file(printable(path.name)):
        paths = {path.name: path}
        if path.is_dir():
            paths = {each.relative_to(path).as_posix(): each for each in sorted(path.rglob("*"))}
            paths = {
                name: each for name, each in paths.items() if _is_list(name) and each.is_file()
            }
        files, size = [], 0
        for name, each in paths.items():
            with each.open("rb") as file:
                files.append(File(printable(name), file.read(MAX_BYTES + 1)))
            size += len(files[-1].data)
            check_size(printable(path.name), size)
    if not files:
        raise RosterError(printable(path.name), _holds_no_table())
    return files


def printable(name: str) -> str:
    """A file's name or an argument may hold bytes that are not text, which nothing could store."""
    return name.encode(errors="surrogateescape").decode(errors="replace")


def _is_list(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in SUFFIXES and not _NOT_A_LIST.search(name)


def _holds_no_table() -> TableError:
    return TableError(gettext_noop("It holds no .csv or .xlsx file."))


def unpack(files: Iterable[File]) -> list[File]:
    """Replace each zip by the tables in it. All zips and workbooks share the one limit."""
    unpacked: list[File] = []
    size = 0

    def add(file: File, *, is_inside_zip: bool) -> None:
        nonlocal size
        if not archives.is_zip(file.data):
            return unpacked.append(file)
        archive = archives.open_archive(file.data)
        size += archives.unpacked_size(archive)
        archives.check_unpacked(size)
        if is_inside_zip or is_workbook(archive):
            return unpacked.append(file)
        members = {member.filename.replace("\\", "/"): member for member in archive.infolist()}
        names = sorted(filter(_is_list, members))
        if not names:
            raise _holds_no_table()
        for name in names:
            add(File(name, archives.contents(archive, members[name])), is_inside_zip=True)
        return None

    for file in files:
        with errors_in_file(file.name):
            add(file, is_inside_zip=False)
    if len(unpacked) > 1 and sum(map(count_lines, unpacked)) > MAX_LINES:
        raise _too_many_in_all(max(unpacked, key=count_lines).name, MAX_LINES)
    return unpacked


def check_listed(tables: list[RosterTable]) -> None:
    if len({table.file for table in tables}) > 1:
        rows = (table for table in tables for _row in table.rows())
        if past := next(islice(rows, MAX_LISTED, None), None):
            raise _too_many_in_all(past.file, MAX_LISTED)


def _too_many_in_all(name: str, limit: int) -> RosterError:
    text = gettext_noop("The files have over %(limit)s rows in all, the limit. Bring fewer.")
    return RosterError(name, TableError(text, limit=f"{limit:,}"))


def count_lines(file: File) -> int:
    return 0 if archives.is_zip(file.data) else max(map(file.data.count, (b"\n", b"\r")))


def tables_in(file: File, likeness: Likeness, encoding: str) -> list[RosterTable]:
    with errors_in_file(file.name):
        sheets = read_sheets(file.data, likeness, max_rows=MAX_ROWS, encoding=encoding)
    is_spaced = b", " in file.data[:10_000].replace(b"\0", b"")
    tables = [RosterTable(file.name, sheet, is_spaced) for sheet in sheets]
    # Counting rows takes a fraction of the time that understanding them does.
    if count_lines(file) > MAX_ROWS:
        for _row in tables[0].rows():
            pass
    return tables
