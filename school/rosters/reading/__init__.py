"""Detects a roster's format and reads it. Needs no Django, and writes nothing.

>>> from datetime import date
>>> roster = read_roster([File("oak.csv", b'Name;DOB\\n"Lee, Ana";31/03/2019')], date(2026, 1, 5))
>>> [(child.name, child.age) for child in roster.people]
[('Ana Lee', 6)]
"""

from collections.abc import Sequence
from datetime import date
from pathlib import PurePosixPath

from common.spreadsheets.errors import TableError, gettext_noop
from school.rosters.reading import apple, class_list, clever, columns, kolibri, oneroster, sds
from school.rosters.reading.births import Births
from school.rosters.reading.exports import table_name
from school.rosters.reading.files import (
    File,
    RosterTable,
    check_listed,
    check_size,
    tables_in,
    unpack,
)
from school.rosters.reading.roster import Choices, Roster, RosterError
from school.rosters.reading.vocabulary import key

EXPORTS = (oneroster, sds, apple, clever)
_EXPORT_HEADINGS = {heading for export in EXPORTS for heading in export.HEADINGS}


def read_roster(files: Sequence[File], today: date, choices: Choices | None = None) -> Roster:
    """Raises RosterError if the files cannot be read at all. A bad row is one of `problems`."""
    choices = choices or Choices()
    check_size(files[0].name, sum(len(file.data) for file in files))
    tables: list[RosterTable] = []
    unread: dict[str, RosterError] = {}
    for file in unpack(files):
        try:
            tables += tables_in(file, _likeness, choices.encoding)
        except RosterError as error:
            unread[file.name] = error

    roster = Roster(class_list.FORMAT, answers=choices.answers)
    roster.has_code_page = any(table.code_page for table in tables)
    births = Births(roster, today, choices.day_first)
    if not _read_export(roster, tables, unread, births):
        if unread:
            raise next(iter(unread.values()))
        check_listed(tables)
        if from_kolibri := [table for table in tables if kolibri.likeness(table.sheet.header)]:
            roster.format = kolibri.FORMAT
            kolibri.read(roster, from_kolibri, births)
        else:
            class_list.read(roster, tables, births, choices)
    births.settle()
    if not roster.is_export:
        class_list.check_ages(roster)
    changes = roster.leavers or roster.closed_classes or (roster.is_delta and roster.classes)
    if not (roster.people or changes or roster.problems or roster.columns):
        raise RosterError(files[0].name, TableError(gettext_noop("It lists nobody.")))
    return roster


def _likeness(cells: list[str]) -> int:
    shared = len(_EXPORT_HEADINGS.intersection(map(key, cells)))
    return max(shared if shared > 1 else 0, columns.likeness(cells), kolibri.likeness(cells))


def _read_export(
    roster: Roster, tables: list[RosterTable], unread: dict[str, RosterError], births: Births
) -> bool:
    for export in EXPORTS:
        pairs = [(name, t) for t in tables if (name := table_name(t.title, export.TABLES))]
        named = dict(pairs)
        if not export.recognises(named):
            continue
        # An export has files that we never read, and a fault in one of those is no matter.
        for file, error in unread.items():
            if table_name(PurePosixPath(file).stem, export.TABLES):
                raise error
        for name, table in pairs:
            if named[name] is not table:
                text = gettext_noop("“%(other)s” is the same table. Import one export at a time.")
                raise RosterError(table.file, TableError(text, other=named[name].file))
        roster.format = export.FORMAT
        export.read(roster, named, births)
        return True
    return False
