"""A worksheet's hidden rows and merged cells, which openpyxl leaves out when it streams a sheet."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from zipfile import ZipFile, ZipInfo

from defusedxml.ElementTree import DefusedXMLParser

from common.spreadsheets.archives import chunks

_MARKS = re.compile(rb"""mergeCell|hidden=["'][1t]""")


class Merged(str):
    """A cell that is merged with the one above it, and so repeats its text."""


class Layout:
    def __init__(self) -> None:
        self.hidden: set[int] = set()
        # By their top row, the merges that run downwards: their column's index and last row.
        self._merges: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
        self._row = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        """Called by the parser for each element."""
        if tag.endswith("}row"):
            self._row = int(attributes.get("r", self._row + 1))
            if attributes.get("hidden") in ("1", "true"):
                self.hidden.add(self._row)
        elif tag.endswith("}mergeCell"):
            from openpyxl.utils import range_boundaries

            column, top, _right, bottom = range_boundaries(attributes["ref"])
            if column and top and bottom and bottom > top:
                self._merges[top].append((column - 1, bottom))

    def filled(
        self, rows: Iterable[tuple[int, list[str]]], width: int
    ) -> Iterator[tuple[int, list[str]]]:
        """The rows, with each merged cell's text in all of its rows that hold anything else."""
        running: dict[int, tuple[int, Merged]] = {}
        for number, cells in rows:
            if running and any(cells):
                running = {at: merge for at, merge in running.items() if merge[0] >= number}
                cells += [""] * (max(running, default=0) + 1 - len(cells))
                for column, (_last, text) in running.items():
                    cells[column] = text
            for column, last in self._merges.get(number, ()):
                if column < min(len(cells), width):
                    running[column] = last, Merged(cells[column])
            yield number, cells


def layout_of(archive: ZipFile, part: ZipInfo) -> Layout:
    layout = Layout()
    if _has_marks(chunks(archive, part)):
        parser = DefusedXMLParser(target=layout)
        for chunk in chunks(archive, part):
            parser.feed(chunk)
    return layout


def _has_marks(pieces: Iterable[bytes]) -> bool:
    """Most sheets have neither, and searching is far quicker than parsing."""
    end = b""
    for piece in pieces:
        if _MARKS.search(end + piece):
            return True
        end = piece[-10:]
    return False
