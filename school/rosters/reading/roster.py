"""What every format is read into, and what the person importing may have to choose."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from common.spreadsheets.errors import TableError, gettext_noop

MAX_PROBLEMS = 1000
MAX_TEXT_LENGTH = 150
# In a class list, an id no longer than this may be only a row number.
SHORT_ID = 2


class Choices(Struct, frozen=True):
    """Answers to what a file leaves open. None is "not said"."""

    # A column's key (see `Column`) and the field that it holds, or "" for none.
    columns: dict[str, str] = {}
    first_row_is_header: bool = False
    day_first: bool | None = None
    class_name: str = ""
    grade: int | None = None
    same_children: bool | None = None
    skip_problems: bool = False


class RosterQuestion(StrEnum):
    COLUMNS = "columns"
    DATE_ORDER = "date-order"
    CLASS = "class"
    GRADE = "grade"
    NAMESAKES = "namesakes"


class Place(NamedTuple):
    file: str
    row: int | None = None


@dataclass(frozen=True)
class Remark:
    """A problem, a question or a note, with its place in the files."""

    place: Place
    text: str
    values: Mapping[str, object] = field(default_factory=dict)

    def cause(self, translate: Callable[[str], str] = str) -> str:
        return translate(self.text) % self.values if self.values else translate(self.text)


class RosterError(Exception):
    """The files cannot be read at all."""

    def __init__(self, file: str, error: TableError) -> None:
        super().__init__(f"{file}: {error}")
        self.remark = Remark(Place(file, error.line), error.text, error.values)


@dataclass(slots=True, eq=False)
class Person:
    place: Place
    name: str
    is_teacher: bool = False
    id: str = ""
    age: int | None = None
    # As a US grade: kindergarten is 0.
    grade: int | None = None
    is_enabled: bool = True
    username: str = ""
    email: str = ""
    # An ordered set.
    classes: dict["Class", None] = field(default_factory=dict)

    def join(self, school_class: "Class") -> None:
        self.classes[school_class] = None


@dataclass(slots=True, eq=False)
class Class:
    name: str
    id: str = ""
    grade: int | None = None


class Column(NamedTuple):
    """A column of a class list, as the page offers it for mapping."""

    key: str
    heading: str
    examples: list[str]
    holds: str


@dataclass
class Roster:
    format: str
    school_name: str = ""
    people: list[Person] = field(default_factory=list)
    classes: list[Class] = field(default_factory=list)
    # A system's export, whose ids can be trusted. A list's may be no more than row numbers.
    is_export: bool = True
    # Holds changes only, so a class that is left out of a child's is not one that they have left.
    is_delta: bool = False
    columns: dict[str, Column] = field(default_factory=dict)
    has_header: bool = True
    problems: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)
    # All that the files leave open, whether or not the choices have answered it.
    questions: dict[RosterQuestion, Remark] = field(default_factory=dict)

    @property
    def students(self) -> list[Person]:
        return [person for person in self.people if not person.is_teacher]

    def counts(self) -> dict[str, int]:
        students = self.students
        return {
            "students": len(students),
            "teachers": len(self.people) - len(students),
            "classes": len(self.classes),
            "enrolments": sum(len(student.classes) for student in students),
        }

    def problem(self, place: Place, text: str, **values: object) -> None:
        if len(self.problems) < MAX_PROBLEMS:
            self.problems.append(Remark(place, text, values))

    def note(self, place: Place, text: str, **values: object) -> None:
        if len(self.notes) < MAX_PROBLEMS:
            self.notes.append(Remark(place, text, values))

    def ask(self, question: RosterQuestion, place: Place, text: str, **values: object) -> None:
        self.questions.setdefault(question, Remark(place, text, values))

    def accepts_name(self, place: Place, name: str) -> bool:
        if not name:
            self.problem(place, gettext_noop("The name is missing."))
        return bool(name) and self.accepts_length(place, name)

    def accepts_length(self, place: Place, text: str) -> bool:
        if len(text) > MAX_TEXT_LENGTH:
            self.problem(
                place,
                gettext_noop("“%(start)s…” is longer than %(limit)s characters, the limit."),
                start=text[:20],
                limit=MAX_TEXT_LENGTH,
            )
        return len(text) <= MAX_TEXT_LENGTH
