"""Children's standings, counted up for a page. Children are listed by name, never by progress."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from school.access import current_students, visible_classes
from school.models import SchoolClass, User
from tutoring.controls import Pin, settings_of
from tutoring.models import Assignment
from tutoring.sequences.selectors import Standing, in_play, standings_of


@dataclass(frozen=True)
class ChildRow:
    student: User
    # Every sequence that is assigned to the child today, in order of precedence.
    standings: list[Standing]
    pin: Pin | None

    @property
    def playing(self) -> Standing | None:
        return in_play(self.standings)

    @property
    def others(self) -> list[Standing]:
        return [standing for standing in self.standings if standing is not self.playing]


@dataclass
class AssignmentRow:
    """An assignment, and what it means today for each of the children whom it reaches."""

    assignment: Assignment
    may_change: bool
    playing: int = 0
    pinned: int = 0
    # Another assignment comes first.
    waiting: int = 0
    finished: int = 0
    # They skip at least one step for their age.
    too_young: int = 0


@dataclass(frozen=True)
class ClassProgress:
    school_class: SchoolClass | None
    children: int
    not_started: int
    # How many children are on each step, once they have started.
    on_step: list[int]
    finished: int


def child_rows(students: Iterable[User]) -> list[ChildRow]:
    students = list(students)
    settings = settings_of(students)
    standings = standings_of(students, settings)
    return [ChildRow(each, standings[each.pk], settings[each.pk].pin) for each in students]


def assignment_rows(user: User, assignments: Iterable[Assignment]) -> list[AssignmentRow]:
    """The counts are of the children whom `user` may see."""
    rows = {
        each.pk: AssignmentRow(each, user.is_administrator or not each.is_for_school)
        for each in assignments
    }
    for child in child_rows(current_students(user)) if rows else ():
        for standing in child.standings:
            if standing.assignment and (row := rows.get(standing.assignment.pk)):
                is_first = standing is child.playing
                row.playing += is_first and not child.pin
                row.pinned += is_first and bool(child.pin)
                row.waiting += bool(standing.current) and not is_first
                row.finished += standing.is_finished
                row.too_young += bool(standing.skipped)
    return list(rows.values())


def classes_with_children(user: User) -> dict[SchoolClass, list[int]]:
    """Each class that `user` may see, with its children's primary keys, in two queries."""
    classes = visible_classes(user)
    members = defaultdict(list)
    for class_id, student_id in classes.order_by().values_list("pk", "students"):
        if student_id:
            members[class_id].append(student_id)
    return {school_class: members[school_class.pk] for school_class in classes}


def progress_by_class(
    user: User, standings: Mapping[int, Standing], steps: int
) -> list[ClassProgress]:
    """The classes that hold any of these children, then those children who are in no class."""
    classes = classes_with_children(user)
    in_none = list(standings.keys() - {pk for pks in classes.values() for pk in pks})
    rows = []
    for school_class, pks in [*classes.items(), (None, in_none)]:
        if theirs := [standings[pk] for pk in pks if pk in standings]:
            started = [standing for standing in theirs if standing.has_started]
            on = Counter(each.current.number if each.current else None for each in started)
            on_step = [on[number] for number in range(1, steps + 1)]
            not_started = len(theirs) - len(started)
            rows.append(ClassProgress(school_class, len(theirs), not_started, on_step, on[None]))
    return rows
