"""Small roster files, made in memory."""

import io
import zipfile
from datetime import date

from openpyxl import Workbook

from school.rosters.reading import read_roster
from school.rosters.reading.files import File
from school.rosters.reading.roster import Choices

TODAY = date(2026, 6, 1)


def as_files(contents):
    """From a file's text or bytes, or from {file's name: those}."""
    named = contents if isinstance(contents, dict) else {"list.csv": contents}
    return [File(name, d.encode() if isinstance(d, str) else d) for name, d in named.items()]


def read(contents, **choices):
    return read_roster(as_files(contents), TODAY, Choices(**choices))


def listing(roster):
    return [(p.name, p.age, p.grade, [each.name for each in p.classes]) for p in roster.people]


def causes(remarks):
    return [(*each.place, each.cause()) for each in remarks]


def zipped(contents, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for file in as_files(contents):
            archive.writestr(*file)
    return packed.getvalue()


def workbook(**tables):
    book, file = Workbook(), io.BytesIO()
    for title, rows in tables.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()
