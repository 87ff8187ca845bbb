"""What every format is read into, and what the person importing may have to choose."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from common.spreadsheets.errors import TableError, gettext_noop
from school.rosters.reading.decisions import Decision, Option, Place, Remark, Topic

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
    # The code page of text that is not Unicode.
    encoding: str = ""
    # By a decision's key, or by a topic for all of its decisions.
    answers: dict[str, str] = {}


class RosterQuestion(StrEnum):
    COLUMNS = "columns"
    DATE_ORDER = "date-order"
    CLASS = "class"
    GRADE = "grade"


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
    # The age that the list gives, where that is taken for a slip.
    doubted_age: int | None = None
    is_enabled: bool = True
    username: str = ""
    email: str = ""
    # An ordered set.
    classes: dict["Class", None] = field(default_factory=dict)
    # The classes that an export says they have left.
    left_classes: tuple["Class", ...] = ()
    # What else the same row could have been read as: a legal name, or half of a class's name.
    other_names: tuple[str, ...] = ()
    other_classes: tuple[str, ...] = ()

    def join(self, school_class: "Class") -> None:
        self.classes[school_class] = None


@dataclass(slots=True, eq=False)
class Class:
    """With no name, like a person with none, it is only an id that the school should know."""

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
    # Those whom the files mark as gone. They are never added.
    leavers: list[Person] = field(default_factory=list)
    closed_classes: list[Class] = field(default_factory=list)
    # A system's export, whose ids can be trusted. A list's may be no more than row numbers.
    is_export: bool = True
    # Holds changes only, so a class that is left out of a child's is not one that they have left.
    is_delta: bool = False
    columns: dict[str, Column] = field(default_factory=dict)
    has_header: bool = True
    # Some of its text is not Unicode, so another code page would read it differently.
    has_code_page: bool = False
    problems: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)
    # All that the files leave open, whether or not the choices have answered it.
    questions: dict[RosterQuestion, Remark] = field(default_factory=dict)
    answers: Mapping[str, str] = field(default_factory=dict)
    decisions: dict[str, Decision] = field(default_factory=dict)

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

    def leave_out(self, people: Collection[Person]) -> None:
        """Also the classes that only they were in."""
        if people:
            self.people = [each for each in self.people if each not in people]
            emptied = {each for person in people for each in person.classes}
            emptied -= {each for person in self.people for each in person.classes}
            self.classes = [each for each in self.classes if each not in emptied]

    def problem(self, place: Place, text: str, **values: object) -> None:
        if len(self.problems) < MAX_PROBLEMS:
            self.problems.append(Remark(place, text, values))

    def note(self, place: Place, text: str, **values: object) -> None:
        if len(self.notes) < MAX_PROBLEMS:
            self.notes.append(Remark(place, text, values))

    def ask(self, question: RosterQuestion, place: Place, text: str, **values: object) -> None:
        self.questions.setdefault(question, Remark(place, text, values))

    def decide(
        self,
        topic: Topic,
        remark: Remark,
        options: Sequence[Option],
        *,
        assumed: str,
        is_likely: bool = False,
        about: object = None,
    ) -> Decision:
        """With the answer that was chosen, or else `assumed`. Each `about` is asked only once."""
        subject = about or (remark.place, remark.values, [each.child for each in options])
        key = hashlib.sha256(ascii((topic.value, subject)).encode()).hexdigest()[:12]
        offered = {option.value for option in options}
        given = next((a for name in (key, topic) if (a := self.answers.get(name)) in offered), None)
        made = Decision(key, topic, remark, tuple(options), given or assumed, not given, is_likely)
        return self.decisions.setdefault(key, made)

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
