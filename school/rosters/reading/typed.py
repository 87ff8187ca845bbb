"""The commas and bullets of a list that somebody typed."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from common.spreadsheets.errors import gettext_noop
from common.spreadsheets.workbooks import Row
from school.rosters.reading import columns
from school.rosters.reading.columns import SAMPLE_ROWS
from school.rosters.reading.decisions import Option, Remark, Topic
from school.rosters.reading.fields import Field
from school.rosters.reading.files import RosterTable, shown_rows
from school.rosters.reading.names import own_words
from school.rosters.reading.roster import Roster

_BULLET = re.compile(r"^\s*([0-9]{1,3}[.)]|[-*•·–])(\s+|(?=[^\W\d]))")
_LINE_OPTIONS = (
    Option("several", gettext_noop("Each name is a child")),
    Option("one", gettext_noop("One child, with the last name first")),
)


def rows_of(roster: Roster, table: RosterTable) -> Iterator[Row]:
    header, rows = table.sheet.header, shown_rows(roster, table)
    # People type “Lee, Ana”. A program writes “Ana,Lee”, and may mean either order.
    is_typed = table.sheet.delimiter == "," and (len(header) == 1 if header else table.is_spaced)
    if header and not is_typed:
        return rows
    rows = (
        (line, [_BULLET.sub("", cells[0]), *cells[1:]])
        for line, cells in rows
        if not "".join(cells).rstrip().endswith(":")
    )
    if not is_typed:
        return rows
    top = list(islice(rows, SAMPLE_ROWS))
    sample, rows = [cells for _, cells in top], chain(top, rows)
    if not header:
        if len(top) == 1 and len(sample[0]) > 2 and not any(map(columns.is_detail, sample[0])):
            return ((top[0][0], [name]) for name in sample[0] if name.strip())
        others = [cells for cells in sample if not _may_be_several(cells)]
        words = [sum(not columns.is_detail(cell) for cell in cells if cell) for cells in others]
        if Field.CLASS in columns.by_contents(sample)[0] or max(words, default=0) > 2:
            return rows
    rows = _one_child_a_row(roster, table, rows, sample)
    if header:
        return ((line, [", ".join(filter(None, cells))]) for line, cells in rows)
    return ((line, _with_whole_name(cells)) for line, cells in rows)


def _may_be_several(cells: list[str]) -> bool:
    """“Ana Lee, Bo Ng” is two children, and “García Ruiz, Ana María” is one."""
    names = [cell for cell in cells if cell.strip()]
    return len(names) > 1 and all(
        len(own_words(name)) > 1 and not columns.is_detail(name) for name in names
    )


def _one_child_a_row(
    roster: Roster, table: RosterTable, rows: Iterator[Row], sample: list[list[str]]
) -> Iterator[Row]:
    is_last_first = any(
        "," in _with_whole_name(each)[0] for each in sample if not _may_be_several(each)
    )
    for line, cells in rows:
        if _may_be_several(cells):
            names = [cell for cell in cells if cell.strip()]
            text = gettext_noop("“%(line)s” may be one child or several.")
            asked = Remark(table.place(line), text, {"line": ", ".join(names)[:100]})
            assumed = "one" if is_last_first and len(names) == 2 else "several"
            if roster.decide(Topic.LINE, asked, _LINE_OPTIONS, assumed=assumed).answer == "several":
                yield from ((line, [name]) for name in names)
                continue
        yield line, cells


def _with_whole_name(cells: list[str]) -> list[str]:
    """In “Lee, Ana, 6” the first comma is part of the name."""
    if len(cells) < 2 or not cells[1].strip() or columns.is_detail(cells[1]):
        return cells
    # “Kinder, Sam” is a child, and “Kinder, Sam Lee” has his school year first.
    is_surname = cells[0].isalpha() and cells[0].istitle() and len(cells[1].split()) == 1
    if columns.is_detail(cells[0]) and not (is_surname and len(cells[0]) > 1):
        return cells
    return [f"{cells[0]}, {cells[1]}", *cells[2:]]
