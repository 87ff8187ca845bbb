"""A school's own class list: a table with a header in any usual wording, or only names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from common.spreadsheets.errors import CellError, TableError, gettext_noop
from school.rosters.reading import columns, values
from school.rosters.reading.births import Births
from school.rosters.reading.columns import NAMES, Field
from school.rosters.reading.files import RosterTable
from school.rosters.reading.roster import (
    SHORT_ID,
    Choices,
    Class,
    Column,
    Person,
    Place,
    Roster,
    RosterError,
    RosterQuestion,
)

FORMAT = gettext_noop("Class list")
SAMPLE_ROWS = 50
MAX_WORDS = 10
MAX_COLUMNS_OFFERED = 100
# The limit on rows bounds neither, as a cell may name many classes.
MAX_CLASSES = 200_000
MAX_ENROLMENTS = 1_000_000

Row = tuple[int, list[str]]

_INSTRUCTION = re.compile(
    r"^(required|optional|mandatory|enter|example|e\.g|format|text$|string$)\b"
    r"|free text|\b(dd|yyyy)\W?mm|\bmm\W?dd",
    re.IGNORECASE,
)
_BRACKETED = re.compile(r"\(.*\)|\[.*\]")
_BULLET = re.compile(r"^\s*([0-9]{1,3}[.)]|[-*•·–])(\s+|(?=[^\W\d]))")
_CAPTION = re.compile(
    r"\b(class|pupil|student) (list|register|roster)\b|^class\b|^(year|grade|page) ?[0-9]"
    r"|^(printed|generated|exported|total)\b|[0-9] (pupils|students|children)\b",
    re.IGNORECASE,
)
_NO_CLASS = {"", "-", "n/a", "#n/a"}
_NOT_CHILDREN = {"parents", "guardians", "contacts", "instructions", "notes"}
_STAFF = {"teacher", "teachers", "staff"}


class ClassList:
    """Gathers people whose classes are known by name. Rows are one person only if their id is."""

    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self._classes: dict[str, Class] = {}
        self._people: dict[tuple[str, bool, str], Person] = {}
        self._in_any_file: dict[tuple[bool, str, str], Person] = {}
        self._enrolments = 0

    def add(self, person: Person, class_names: Iterable[str]) -> bool:
        """False if the row is refused, or is one more class for an earlier row."""
        roster, place = self.roster, person.place
        names = [name for name in map(values.text, class_names) if name.lower() not in _NO_CLASS]
        if not roster.accepts_name(place, person.name) or not all(
            roster.accepts_length(place, text) for text in (person.id, *names)
        ):
            return False
        key = (place.file, person.is_teacher, person.id)
        first = person
        if len(person.id) > SHORT_ID:
            named = (person.is_teacher, person.id, values.folded(person.name))
            first = self._in_any_file.get(named, person)
        if person.id:
            first = self._people.setdefault(key, first)
        if values.folded(first.name) != values.folded(person.name):
            text = gettext_noop("The id “%(id)s” is already that of %(name)s.")
            roster.problem(place, text, id=person.id, name=first.name)
            return False
        if first is person:
            roster.people.append(person)
            self._in_any_file[person.is_teacher, person.id, values.folded(person.name)] = person
        for name in names:
            first.join(self._class(name))
        self._enrolments += len(names)
        self._check_size(place)
        return first is person

    def _check_size(self, place: Place) -> None:
        if len(self._classes) > MAX_CLASSES:
            text = gettext_noop("This makes over %(limit)s classes, the limit.")
            limit = MAX_CLASSES
        elif self._enrolments > MAX_ENROLMENTS:
            text = gettext_noop("This makes over %(limit)s enrolments, the limit.")
            limit = MAX_ENROLMENTS
        else:
            return
        raise RosterError(place.file, TableError(text, line=place.row, limit=f"{limit:,}"))

    def _class(self, name: str) -> Class:
        key = values.folded(name)
        if key not in self._classes:
            self._classes[key] = Class(name, grade=values.grade_in_name(name))
            self.roster.classes.append(self._classes[key])
        return self._classes[key]


def read(roster: Roster, tables: list[RosterTable], births: Births, choices: Choices) -> None:
    roster.is_export = False
    filled = [t for t in tables if values.key(t.title) not in _NOT_CHILDREN and any(t.rows())]
    # Beside a real table, a sheet with no header is someone's notes.
    lists = [table for table in filled if table.sheet.line] or filled
    listed = ClassList(roster)
    for table in tables:
        if table in lists:
            default_class = choices.class_name or (table.title if len(lists) > 1 else "")
            _Reader(listed, table, births, choices).read(default_class)
        elif any(table.rows()):
            roster.note(table.place(), gettext_noop("This is not a class list, and is left out."))


class _Reader:
    def __init__(
        self, listed: ClassList, table: RosterTable, births: Births, choices: Choices
    ) -> None:
        self.listed, self.roster, self.table, self.births = listed, listed.roster, table, births
        self.header = table.sheet.header
        rows = _rows(table)
        if not self.header:
            self.roster.has_header = False
            rows = islice(rows, choices.first_row_is_header, None)
        top = list(islice(rows, SAMPLE_ROWS))
        self.rows = chain(top, rows)
        self.columns = self._map([cells for _, cells in top], choices)

    def _map(self, sample: list[list[str]], choices: Choices) -> dict[Field, int]:
        header, place = self.header, self.table.place(self.table.sheet.line or 1)
        found, is_open = (
            columns.by_heading(header, sample) if header else columns.by_contents(sample)
        )
        holds = {index: field.value for field, index in found.items()}
        width = len(header) or max(map(len, sample), default=0)
        keys = [values.key(heading) for heading in header] or [""] * width
        for index, key in enumerate(keys):
            if not key or keys.index(key) != index:
                key = f"{key}-{index + 1}"
            holds[index] = choices.columns.get(key, holds.get(index, ""))
            examples = [cell[:30] for cell in dict.fromkeys(columns.cells_at(sample, index))][:3]
            if examples and (holds[index] or len(self.roster.columns) < MAX_COLUMNS_OFFERED):
                heading = values.text(header[index])[:60] if header else str(index + 1)
                self.roster.columns.setdefault(key, Column(key, heading, examples, holds[index]))
        if is_open:
            text = (
                gettext_noop("Two columns have the same heading, so either may be the child’s.")
                if header
                else gettext_noop("No header says what each column holds, such as “First name”.")
            )
            self.roster.ask(RosterQuestion.COLUMNS, place, text)
        return {Field(field): index for index, field in holds.items() if field}

    def read(self, default_class: str) -> None:
        if not NAMES & self.columns.keys():
            return
        if self.header and Field.BORN in self.columns:
            self.births.hint(self.table.place(), self.header[self.columns[Field.BORN]])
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
            elif values.is_gone(row[Field.STATUS]):
                continue
            elif self.header and any(map(str.strip, cells[len(self.header) :])):
                text = gettext_noop("The row has more cells than the header. Is a comma unquoted?")
                self.roster.problem(place, text)
            elif not (filled := list(filter(None, map(values.text, row.values())))):
                self.roster.note(place, gettext_noop("The row names nobody, and is left out."))
            elif len(filled) == 1 and _CAPTION.search(filled[0]):
                text = gettext_noop("“%(cell)s” is taken for a title or a footer, and is left out.")
                self.roster.note(place, text, cell=filled[0][:40])
            else:
                self._add(place, row, default_class)

    def _add(self, place: Place, row: defaultdict[Field, str], default_class: str) -> None:
        role = values.key(row[Field.ROLE])
        if role and role not in values.STUDENTS | values.TEACHERS:
            text = gettext_noop("“%(role)s” is neither a student nor a teacher, and is left out.")
            return self.roster.note(place, text, role=values.text(row[Field.ROLE])[:40])
        is_teacher = role in values.TEACHERS if role else values.key(self.table.title) in _STAFF
        person = Person(place, _name(row), is_teacher, values.identifier(row[Field.ID]))
        if person.name and not _is_name(person.name):
            text = gettext_noop("“%(name)s” is not a name.")
            return self.roster.problem(place, text, name=person.name[:40])
        class_name = values.text(row[Field.CLASS]) or ("" if is_teacher else default_class)
        if self.listed.add(person, class_name.split(";")) and not is_teacher:
            self._add_age(person, row)
        return None

    def _add_age(self, person: Person, row: defaultdict[Field, str]) -> None:
        try:
            person.age = values.age(row[Field.AGE])
            person.grade = values.grade(row[Field.GRADE])
            if person.grade is None:
                person.grade = values.grade(row[Field.YEAR], is_english=True)
        except CellError as error:
            self.roster.problem(person.place, error.text, **error.values)
        self.births.add(person, person.place, row[Field.BORN])


def _is_instruction(row: defaultdict[Field, str]) -> bool:
    """Beside a name, a cell such as “(new)” is only a remark on that child."""
    if any(_INSTRUCTION.search(cell[:200]) for cell in row.values()):
        return True
    bracketed = {field for field, cell in row.items() if _BRACKETED.fullmatch(cell[:200])}
    return bool(bracketed) and not any(_is_name(row[field]) for field in NAMES - bracketed)


def _is_name(name: str) -> bool:
    """Not a number, an email address or a sentence."""
    return any(map(str.isalpha, name)) and "@" not in name and name.count(" ") < MAX_WORDS


def _name(row: defaultdict[Field, str]) -> str:
    given, family, whole = row[Field.GIVEN], row[Field.FAMILY], row[Field.NAME]
    if whole.strip() and not (given.strip() and family.strip()):
        return values.full_name(whole)
    return values.joined_name(given, family)


def _rows(table: RosterTable) -> Iterator[Row]:
    """The rows, with the commas and bullets of a typed list understood."""
    header = table.sheet.header
    # People type “Lee, Ana”. A program writes “Ana,Lee”, and may mean either order.
    is_typed = table.sheet.delimiter == "," and (len(header) == 1 if header else table.is_spaced)
    if header and not is_typed:
        return table.rows()
    rows = (
        (line, [_BULLET.sub("", cells[0]), *cells[1:]])
        for line, cells in table.rows()
        if not "".join(cells).rstrip().endswith(":")
    )
    if not is_typed:
        return rows
    if header:
        return ((line, [", ".join(filter(None, cells))]) for line, cells in rows)
    top = list(islice(rows, SAMPLE_ROWS))
    if len(top) == 1 and len(top[0][1]) > 2 and not any(map(columns.is_detail, top[0][1])):
        return ((top[0][0], [name]) for name in top[0][1] if name.strip())
    found, _ = columns.by_contents([cells for _, cells in top])
    words = [sum(not columns.is_detail(cell) for cell in cells if cell) for _, cells in top]
    if Field.CLASS in found or max(words, default=0) > 2:
        return chain(top, rows)
    return ((line, _with_whole_name(cells)) for line, cells in chain(top, rows))


def _with_whole_name(cells: list[str]) -> list[str]:
    """In “Lee, Ana, 6” the first comma is part of the name."""
    if len(cells) > 1 and not any(map(columns.is_detail, cells[:2])):
        return [f"{cells[0]}, {cells[1]}", *cells[2:]]
    return cells
