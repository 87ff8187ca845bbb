"""What the exports of school systems share: named tables whose rows refer to each other by id."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from common.spreadsheets.errors import TableError, gettext_noop
from school.rosters.reading import values
from school.rosters.reading.decisions import Place
from school.rosters.reading.files import RosterTable, shown_rows
from school.rosters.reading.roster import Class, Person, Roster, RosterError
from school.rosters.reading.vocabulary import key
from school.rosters.reading.years import grade_in_name

# A row's cells by the key of their heading. A column that the table lacks is empty.
Record = defaultdict[str, str]


def table_name(title: str, names: Sequence[str]) -> str | None:
    """Which of `names` a file is, though it be called “Oak_Users (1)”."""
    letters = re.sub(r"[0-9]", "", key(title)).replace("enrolment", "enrollment")
    fits = [name for name in names if letters.removesuffix("s").endswith(name.removesuffix("s"))]
    return max(fits, key=len, default=None)


def headings(table: RosterTable) -> list[str]:
    return [key(cell) for cell in table.sheet.header]


class Export:
    """Reads an export's tables into a roster, and reports the ids that lead nowhere."""

    def __init__(self, roster: Roster, tables: Mapping[str, RosterTable]) -> None:
        self.roster, self.tables = roster, tables
        # None stands for one that is in the files but is left out, so that its rows are too.
        self.students: dict[str, Person | None] = {}
        self.teachers: dict[str, Person | None] = {}
        self.classes: dict[str, Class | None] = {}

    def require(self, name: str) -> None:
        if name not in self.tables:
            text = gettext_noop("This is part of an export. Bring %(name)s.csv with it.")
            raise RosterError(next(iter(self.tables.values())).file, TableError(text, name=name))

    def records(self, name: str, *needed: str) -> Iterator[tuple[Place, Record]]:
        """The rows of a table, if it is there. “a|b” needs either heading, and reads it as “a”."""
        table = self.tables.get(name)
        if table is None or not (table.sheet.line or any(table.rows())):
            return
        keys = headings(table)
        for spellings in (each.split("|") for each in needed):
            found = [key for key in map(key, spellings) if key in keys]
            if not found:
                text = gettext_noop("The header has no column “%(name)s”.")
                error = TableError(text, line=table.sheet.line or 1, name=spellings[0])
                raise RosterError(table.place().file, error)
            keys[keys.index(found[0])] = key(spellings[0])
        for line, cells in shown_rows(self.roster, table):
            yield table.place(line), defaultdict(str, zip(keys, cells, strict=False))

    def add_person(self, person: Person) -> bool:
        """False if the row is refused, or repeats an earlier one."""
        known = self.teachers if person.is_teacher else self.students
        if not self._is_new(person.place, person.id, person.name, known):
            return False
        known[person.id] = person
        self.roster.people.append(person)
        return True

    def add_class(self, place: Place, school_class: Class) -> None:
        if self._is_new(place, school_class.id, school_class.name, self.classes):
            if school_class.grade is None:
                school_class.grade = grade_in_name(school_class.name)
            self.classes[school_class.id] = school_class
            self.roster.classes.append(school_class)

    def _is_new(
        self,
        place: Place,
        id: str,
        name: str,
        known: dict[str, Person | None] | dict[str, Class | None],
    ) -> bool:
        if not id:
            self.roster.problem(place, gettext_noop("The id is missing."))
            return False
        earlier = known.setdefault(id, None)
        if earlier and values.folded(earlier.name) != values.folded(name):
            text = gettext_noop("The id “%(id)s” is already that of %(name)s.")
            self.roster.problem(place, text, id=id[:40], name=earlier.name)
        return (
            not earlier
            and self.roster.accepts_name(place, name)
            and self.roster.accepts_length(place, id)
        )

    def enrol(
        self, place: Place, people: Mapping[str, Person | None], person_id: str, class_id: str
    ) -> None:
        person_id, class_id = values.identifier(person_id), values.identifier(class_id)
        if class_id not in self.classes:
            text = gettext_noop("No class in these files has the id “%(id)s”.")
            self.roster.problem(place, text, id=class_id[:40])
        elif (school_class := self.classes[class_id]) is None:
            return
        elif person_id not in people:
            text = gettext_noop("Nobody in these files has the id “%(id)s”.")
            self.roster.problem(place, text, id=person_id[:40])
        elif person := people[person_id]:
            person.join(school_class)

    def name_school(self, names: Sequence[str]) -> None:
        """Names a school that the command has to make."""
        if len(names) == 1:
            self.roster.school_name = values.text(names[0])[:150]
        elif names:
            text = gettext_noop("The files cover %(count)s schools. All go into this one.")
            self.roster.note(Place(""), text, count=len(names))
