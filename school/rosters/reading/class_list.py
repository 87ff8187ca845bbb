"""A school's own class list: a table with a header in any usual wording, or only names."""

import re
from collections import defaultdict
from itertools import chain, islice

from common.spreadsheets.encodings import WESTERN
from common.spreadsheets.errors import CellError, gettext_noop
from common.spreadsheets.layout import Merged
from common.spreadsheets.totals import is_also_a_name, is_total
from school.rosters.reading import columns, values, years
from school.rosters.reading.births import Births
from school.rosters.reading.columns import SAMPLE_ROWS
from school.rosters.reading.decisions import Option, Place, Remark, Topic
from school.rosters.reading.fields import NAME_PARTS, NAMES, YEARS, Field
from school.rosters.reading.files import RosterTable
from school.rosters.reading.gathering import ClassList
from school.rosters.reading.names import is_name, joined_name, name_in
from school.rosters.reading.roster import (
    SHORT_ID,
    Choices,
    Class,
    Column,
    Person,
    Roster,
    RosterQuestion,
)
from school.rosters.reading.statuses import Status, status
from school.rosters.reading.typed import rows_of
from school.rosters.reading.vocabulary import LISTS, STUDENTS, TEACHERS, key, words

FORMAT = gettext_noop("Class list")
MAX_COLUMNS_OFFERED = 100

Cells = defaultdict[Field, str]

_INSTRUCTION = re.compile(
    r"^(required|optional|mandatory|enter|example|e\.g|format|text$|string$|obligatoi?r\w+"
    r"|facultatif|opcional|pflichtfeld|verplicht)\b|free text|\b(dd|yyyy|jj|tt)\W?mm|\bmm\W?dd",
    re.IGNORECASE,
)
_BRACKETED = re.compile(r"\(.*\)|\[.*\]")
_CAPTION = re.compile(
    r"\b(class|pupil|student) (list|register|roster)\b|^(classe?|clase|klasse|groep)\b(?!,)"
    r"|^(year|grade|page|página|seite|pagina) ?[0-9]|^(printed|generated|exported)\b|^\w+ ?:"
    r"|[0-9] (pupils|students|children|boys|girls|records|alumnos|élèves|schüler|leerlingen)\b",
    re.IGNORECASE,
)
_TALLY = re.compile(r"[^\W\d] ?[:=] ?[0-9]")
_SYSTEMS = {Field.GRADE: years.US, Field.YEAR: years.ENGLISH, Field.DUTCH_YEAR: years.DUTCH}
_STATUS_OPTIONS = (
    Option(Status.HERE, gettext_noop("They are at the school")),
    Option(Status.LEFT, gettext_noop("They have left")),
)
_AGE_OPTIONS = (
    Option("slip", gettext_noop("A child, and the age is a slip")),
    Option("adult", gettext_noop("Not a child: leave the row out")),
    Option("right", gettext_noop("The age is right")),
)


def read(roster: Roster, tables: list[RosterTable], births: Births, choices: Choices) -> None:
    roster.is_export = False
    filled = [t for t in tables if key(t.title) not in LISTS["not_children"] and any(t.rows())]
    # Beside a real table, a sheet with no header is someone's notes.
    lists = [table for table in filled if table.sheet.line] or filled
    listed = ClassList(roster)
    for table in tables:
        if table in lists:
            default_class = choices.class_name or (table.title if len(lists) > 1 else "")
            _Reader(listed, table, births, choices).read(default_class)
        elif any(table.rows()):
            roster.note(table.place(), gettext_noop("This is not a class list, and is left out."))
    _join_old_rows(roster)


def _join_old_rows(roster: Roster) -> None:
    """A child who changes class may have a row for each, with the old one marked as left."""
    here = {(each.id, each.name): each for each in roster.students if len(each.id) > SHORT_ID}
    for row in roster.leavers:
        if child := here.get((row.id, row.name)):
            child.other_classes += tuple(each.name for each in row.classes)


def check_ages(roster: Roster) -> None:
    """Once birth dates have become ages."""
    adults = set()
    for child in roster.students:
        if child.age is not None and child.age not in values.CHILD_AGES:
            text = gettext_noop("%(name)s would be %(age)s years old.")
            asked = Remark(child.place, text, {"name": child.name, "age": child.age})
            answer = roster.decide(Topic.AGE, asked, _AGE_OPTIONS, assumed="slip").answer
            if answer == "slip":
                child.age, child.doubted_age = None, child.age
            elif answer == "adult":
                adults.add(child)
    roster.leave_out(adults)


class _Reader:
    def __init__(
        self, listed: ClassList, table: RosterTable, births: Births, choices: Choices
    ) -> None:
        self.listed, self.roster, self.table, self.births = listed, listed.roster, table, births
        self.header = table.sheet.header
        rows = rows_of(self.roster, table)
        if not self.header:
            self.roster.has_header = False
            rows = islice(rows, choices.first_row_is_header, None)
        top = list(islice(rows, SAMPLE_ROWS))
        self.rows, sample = chain(top, rows), [cells for _, cells in top]
        self.columns = self._map(sample, choices)
        self.headings = defaultdict(
            str, {field: self.header[at] for field, at in self.columns.items() if self.header}
        )
        at = self.columns.get(Field.CLASS)
        self.class_names = set() if at is None else set(map(key, columns.cells_at(sample, at)))
        self.has_surnames = any(
            " " in name_in({f: row[i] for f, i in self.columns.items() if i < len(row)})
            for row in sample
        )
        self._note_part_of_name(sample)

    def _map(self, sample: list[list[str]], choices: Choices) -> dict[Field, int]:
        header, place = self.header, self.table.place(self.table.sheet.line or 1)
        found, is_open = (
            columns.by_heading(header, sample) if header else columns.by_contents(sample)
        )
        holds = {index: field.value for field, index in found.items()}
        width = len(header) or max(map(len, sample), default=0)
        keys = [key(heading) for heading in header] or [""] * width
        for index, name in enumerate(keys):
            if not name or keys.index(name) != index:
                name = f"{name}-{index + 1}"
            holds[index] = choices.columns.get(name, holds.get(index, ""))
            examples = [cell[:30] for cell in dict.fromkeys(columns.cells_at(sample, index))][:3]
            if examples and (holds[index] or len(self.roster.columns) < MAX_COLUMNS_OFFERED):
                heading = values.text(header[index])[:60] if header else str(index + 1)
                self.roster.columns.setdefault(name, Column(name, heading, examples, holds[index]))
        if is_open:
            text = (
                gettext_noop("Two columns have the same heading, so either may be the child’s.")
                if header
                else gettext_noop("No header says what each column holds, such as “First name”.")
            )
            self.roster.ask(RosterQuestion.COLUMNS, place, text)
        return {Field(field): index for index, field in holds.items() if field}

    def _note_part_of_name(self, sample: list[list[str]]) -> None:
        if self.header and (at := columns.lone_part_of_name(self.columns, sample)) is not None:
            text = gettext_noop(
                "Only “%(heading)s” is recognised as a name, and it seems to be only part of one. "
                "If another column has the rest, head it “First name” or “Last name”."
            )
            place = self.table.place(self.table.sheet.line)
            self.roster.note(place, text, heading=values.text(self.header[at])[:60])

    def read(self, default_class: str) -> None:
        if not NAMES & self.columns.keys():
            return
        self.births.hint(self.table.place(), self.headings[Field.BORN])
        if len(self.header) == 1 and self.table.sheet.line > 1:
            text = gettext_noop("This is taken for the heading, so the rows above it are left out.")
            self.roster.note(self.table.place(self.table.sheet.line), text)
        is_at_top = bool(self.header)
        for line, cells in self.rows:
            place = self.table.place(line)
            row = defaultdict(str, {f: cells[i] for f, i in self.columns.items() if i < len(cells)})
            is_at_top = is_at_top and _is_instruction(row)
            if is_at_top:
                self.births.hint(place, row[Field.BORN])
            elif not _is_second_row(row):
                self._read_row(place, row, cells, default_class)

    def _read_row(self, place: Place, row: Cells, cells: list[str], default_class: str) -> None:
        person = self._person(place, row)
        if self.header and any(map(str.strip, cells[len(self.header) :])):
            text = gettext_noop("The row has more cells than the header. Is a comma unquoted?")
            self.roster.problem(place, text)
        elif not any(values.text(cell) for cell in row.values() if not isinstance(cell, Merged)):
            self.roster.note(place, gettext_noop("The row names nobody, and is left out."))
        elif is_also_a_name(person.name) and not self.has_surnames:
            self._add(person, row, default_class)
        elif label := _label(row, cells, person.name) or self._class_label(row, person.name):
            text = gettext_noop("“%(cell)s” is taken for a label or a total, and is left out.")
            self.roster.note(place, text, cell=label[:40])
            # An earlier version may have made a child of it.
            self._add_leaver(person, self._class_name(row) or default_class)
        else:
            self._add(person, row, default_class)

    def _class_label(self, row: Cells, name: str) -> str:
        """A class's name alone above its children, or Excel's “Oak Count” below them."""
        filled = list(filter(None, map(values.text, row.values())))
        if not (self.header and self.class_names and name):
            return ""
        is_year = len(name) > 4 and years.is_year(name) and columns.is_detail(name)
        if len(filled) == 1 and (key(name) in self.class_names or is_year):
            return name
        counted = (each for each in filled if each.endswith(" Count"))
        return next((c for c in counted if key(c.removesuffix(" Count")) in self.class_names), "")

    def _person(self, place: Place, row: Cells) -> Person:
        person = Person(place, name_in(row), id=values.identifier(row[Field.ID]))
        if values.is_rounded(person.id):
            text = gettext_noop("A spreadsheet has rounded the id to %(id)s, so it is not used.")
            self.roster.note(place, text, id=person.id)
            person.id = ""
        written = joined_name(*(row[field] for field in NAME_PARTS if row[field]))
        person.other_names = (written, *self._as_western(written))
        parts = (row[Field.CLASS], row[Field.SECTION]) if row[Field.SECTION] else ()
        person.other_classes = (*map(values.text, parts), *self._as_western(row[Field.CLASS]))
        return person

    def _as_western(self, text: str) -> tuple[str, ...]:
        """What the text became, if the file was once imported without its code page."""
        code_page = self.table.code_page
        if code_page in ("", WESTERN) or text.isascii():
            return ()
        return (values.text(text.encode(code_page, "ignore").decode(WESTERN, "ignore")),)

    def _add(self, person: Person, row: Cells, default_class: str) -> None:
        place, role = person.place, key(row[Field.ROLE])
        if role and role not in STUDENTS | TEACHERS:
            text = gettext_noop("“%(role)s” is neither a student nor a teacher, and is left out.")
            return self.roster.note(place, text, role=values.text(row[Field.ROLE])[:40])
        person.is_teacher = role in TEACHERS if role else key(self.table.title) in LISTS["staff"]
        class_name = self._class_name(row) or ("" if person.is_teacher else default_class)
        found = self._status(place, row[Field.STATUS])
        if found == Status.COMING:
            text = gettext_noop("%(name)s has not started yet, and is left out.")
            return self.roster.note(place, text, name=person.name[:40])
        if found == Status.LEFT:
            return self._add_leaver(person, class_name)
        if person.name and not is_name(person.name):
            text = gettext_noop("“%(name)s” is not a name.")
            return self.roster.problem(place, text, name=person.name[:40])
        is_added = self.listed.add(person, class_name.split(";"), self.headings[Field.CLASS])
        if is_added and not person.is_teacher:
            self._add_age(person, row)
        return None

    def _add_leaver(self, person: Person, class_name: str) -> None:
        person.classes = {Class(name.strip()): None for name in class_name.split(";") if name}
        if person.name:
            self.roster.leavers.append(person)

    def _class_name(self, row: Cells) -> str:
        name, section = values.text(row[Field.CLASS]), values.text(row[Field.SECTION])
        if not section or _starts_with_year(section, name):
            return section or name
        parts = (values.identifier(row[each]) for each in (Field.CLASS, *YEARS))
        return joined_name(next(filter(None, parts), ""), section)

    def _status(self, place: Place, cell: str) -> Status:
        heading = values.text(self.headings[Field.STATUS])
        if found := status(cell, heading):
            return found
        text = gettext_noop("“%(cell)s” under “%(heading)s” may mean that a child has left.")
        asked = Remark(place, text, {"cell": values.text(cell)[:40], "heading": heading[:60]})
        decision = self.roster.decide(
            Topic.STATUS, asked, _STATUS_OPTIONS, assumed=Status.HERE, about=asked.values
        )
        return Status(decision.answer)

    def _add_age(self, person: Person, row: Cells) -> None:
        try:
            person.age = values.age(row[Field.AGE])
            for field, system in _SYSTEMS.items():
                if person.grade is None:
                    person.grade = years.grade(row[field], system)
        except CellError as error:
            self.roster.problem(person.place, error.text, **error.values)
        self.births.add(person, person.place, row[Field.BORN])


def _starts_with_year(section: str, year: str) -> bool:
    """As “1A” does with “1”. Section “1” of year “1” does not, nor “Iris” of “I”."""
    rest = key(section).removeprefix(key(year))
    if rest == key(section):
        return False
    if key(year).isdigit():
        return bool(rest)
    return len(rest) < 2 or words(section)[: len(words(year))] == words(year)


def _is_instruction(row: Cells) -> bool:
    """Beside a name, a cell such as “(new)” is only a remark on that child."""
    if any(_INSTRUCTION.search(cell[:200]) for cell in row.values()):
        return True
    bracketed = {field for field, cell in row.items() if _BRACKETED.fullmatch(cell[:200])}
    return bool(bracketed) and not any(is_name(row[field]) for field in NAMES - bracketed)


def _is_second_row(row: Cells) -> bool:
    """A name may be merged over two rows, to list both parents beside it."""
    names = [row[field] for field in NAMES if row[field]]
    return bool(names) and all(isinstance(name, Merged) for name in names)


def _label(row: Cells, cells: list[str], name: str) -> str:
    """The words that show a row to be a title, a total or the like."""
    first = next(filter(None, map(values.text, cells)), "")
    if key(name) in LISTS["labels"] or is_total(name) or _TALLY.search(name):
        return name
    # With the rest of the name, as Sum and Mean are surnames too.
    whole = joined_name(first, name.replace(first, "")) if first in name else first
    if is_total(whole) or (key(first) in LISTS["labels"] and not is_name(name)):
        return first
    own = (cell for cell in row.values() if not isinstance(cell, Merged))
    filled = list(filter(None, map(values.text, own)))
    return filled[0] if len(filled) == 1 and _CAPTION.search(filled[0]) else ""
