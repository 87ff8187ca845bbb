"""Works out what an import would change, and changes nothing."""

from collections import Counter
from dataclasses import dataclass, field

from django.utils import timezone

from common.spreadsheets.errors import gettext_noop
from school import ages
from school.models import Action, School, SchoolClass, User
from school.rosters.matching import Known, PeopleMatcher, key_of, match_classes
from school.rosters.reading.roster import (
    SHORT_ID,
    Choices,
    Class,
    Person,
    Place,
    Remark,
    Roster,
    RosterQuestion,
)
from school.rosters.reading.values import folded

# For a child of whom nothing is known, so that no game is offered too early.
ASSUMED_GRADE = -1
_GRADES = {grade for grade, _label in ages.GRADES}


@dataclass
class ImportPlan:
    roster: Roster
    choices: Choices
    known: Known
    # What the school looked like, so that a plan which has gone stale is not applied.
    stamp: tuple[int, ...]
    # The rows that the school has already. Changes are made to these objects, unsaved.
    classes: dict[Class, SchoolClass]
    people: dict[Person, User]
    edited: set[Person | Class] = field(default_factory=set)
    joining: dict[Person, list[Class]] = field(default_factory=dict)
    leaving: dict[Person, list[SchoolClass]] = field(default_factory=dict)
    archiving: list[Person] = field(default_factory=list)
    # New children of whom the files give no age or school year.
    assumed: set[Person] = field(default_factory=set)
    new_ids: list[Person | Class] = field(default_factory=list)

    @property
    def new_people(self) -> list[Person]:
        return [row for row in self.roster.people if row not in self.people]

    @property
    def new_classes(self) -> list[Class]:
        return [row for row in self.roster.classes if row not in self.classes]

    @property
    def changed(self) -> set[Person | Class]:
        return {*self.edited, *self.joining, *self.leaving, *self.archiving}

    @property
    def is_empty(self) -> bool:
        return not (self.new_people or self.new_classes or self.changed or self.new_ids)

    def changes(self) -> dict[str, int]:
        new = Counter(row.is_teacher for row in self.new_people)
        return {
            "children": new[False],
            "teachers": new[True],
            "classes": len(self.new_classes),
            "changed": len(self.changed),
        }

    def unanswered(self) -> dict[RosterQuestion, Remark]:
        choices = self.choices
        answered = {
            RosterQuestion.COLUMNS: bool(choices.columns),
            RosterQuestion.DATE_ORDER: choices.day_first is not None,
            RosterQuestion.CLASS: bool(choices.class_name),
            RosterQuestion.GRADE: choices.grade is not None,
            RosterQuestion.NAMESAKES: choices.same_children is not None,
        }
        return {each: why for each, why in self.roster.questions.items() if not answered[each]}


def school_version(school: School | None) -> tuple[int, ...]:
    if school is None:
        return ()
    return (
        school.audit_entries.filter(action=Action.IMPORT).count(),
        school.people.filter(is_active=False).count(),
        school.classes.exclude(archived_on=None).count(),
    )


def make_plan(
    roster: Roster, choices: Choices, *, school: School | None, by: User | None
) -> ImportPlan:
    """With no `school`, the plan is for an empty one. `roster` gains notes and questions."""
    if by and not by.is_administrator:
        _leave_out_teachers(roster)
    stamp, known = school_version(school), Known(school, by)
    _leave_out_others_children(roster, known)
    classes = match_classes(roster, known)
    people = PeopleMatcher(roster, known, classes).match(choices)
    plan = ImportPlan(roster, choices, known, stamp, classes, people)
    _plan_classes(plan)
    listed = {school_class.pk for school_class in classes.values()}
    for row in roster.people:
        if row in people:
            _plan_changes(plan, row, listed)
        elif not row.is_teacher:
            _plan_new_child(plan, row)
    rows: list[Person | Class] = [*roster.people, *roster.classes]
    # Two files of one zip may use an id twice. The first has it.
    first_with = {key_of(row): row for row in reversed(rows) if row.id}
    plan.new_ids = [row for key, row in first_with.items() if key not in known.ids]
    _note_namesakes(roster)
    return plan


def _leave_out_teachers(roster: Roster) -> None:
    if len(roster.students) < len(roster.people):
        roster.people = roster.students
        text = gettext_noop("The teachers are left out, as only an administrator can add staff.")
        roster.note(Place(""), text)


def _leave_out_others_children(roster: Roster, known: Known) -> None:
    """A teacher may neither take a colleague's child nor make a second one of them."""
    theirs = {
        row: None
        for row in roster.people
        if (roster.is_export or len(row.id) > SHORT_ID)
        and folded(known.out_of_reach.get(key_of(row), "")) == folded(row.name)
    }
    for row in theirs:
        text = gettext_noop(
            "%(name)s is in the school already, outside your classes, and is left out. "
            "An administrator can move them."
        )
        roster.note(row.place, text, name=row.name)
    roster.people = [row for row in roster.people if row not in theirs]
    emptied = {each for row in theirs for each in row.classes}
    emptied -= {each for row in roster.people for each in row.classes}
    roster.classes = [each for each in roster.classes if each not in emptied]


def _plan_classes(plan: ImportPlan) -> None:
    grades: dict[Class, set[int | None]] = {row: set() for row in plan.roster.classes}
    for child in plan.roster.students:
        for row in child.classes:
            grades[row].add(child.grade)
    for row, school_class in plan.classes.items():
        if row.id and row.name != school_class.name:
            school_class.name = row.name
            plan.edited.add(row)
        if row.id and stored_grade(row) not in (None, school_class.grade):
            school_class.grade = row.grade
            plan.edited.add(row)
        if school_class.grade is not None:
            row.grade = school_class.grade
    for row in plan.new_classes:
        if row.name == plan.choices.class_name and plan.choices.grade is not None:
            row.grade = plan.choices.grade
        elif row.grade is None and len(shared := grades[row] - {None}) == 1:
            row.grade = shared.pop()


def stored_grade(row: Person | Class) -> int | None:
    return row.grade if row.grade in _GRADES else None


def stored_age(row: Person) -> int | None:
    """A school year above those that the site names is kept as an age."""
    if row.age is None and row.grade is not None and row.grade not in _GRADES:
        return ages.KINDERGARTEN_AGE + row.grade
    return row.age


def _plan_new_child(plan: ImportPlan, row: Person) -> None:
    roster, choices = plan.roster, plan.choices
    if not row.classes and not roster.is_export:
        text = gettext_noop("%(name)s has no class, and needs one to sign in by pictures.")
        roster.ask(RosterQuestion.CLASS, row.place, text, name=row.name)
    if row.age is not None or row.grade is not None:
        return
    of_classes = [each.grade for each in row.classes if each.grade is not None]
    if of_classes and not (choices.class_name and choices.grade is not None):
        row.grade = min(of_classes)
        return
    plan.assumed.add(row)
    row.grade = ASSUMED_GRADE if choices.grade is None else choices.grade
    text = gettext_noop("%(name)s has no age or school year.")
    roster.ask(RosterQuestion.GRADE, row.place, text, name=row.name)


def _plan_changes(plan: ImportPlan, row: Person, listed: set[int]) -> None:
    person = plan.people[row]
    if not person.is_active:
        if row.is_enabled:
            text = gettext_noop("%(name)s is archived, and stays so until someone restores them.")
            plan.roster.note(row.place, text, name=person.name)
        return
    if not row.is_enabled and person.pk in plan.known.shared:
        text = gettext_noop("%(name)s is in another teacher’s class too, and is not archived.")
        plan.roster.note(row.place, text, name=person.name)
        return
    if not row.is_enabled and not person.is_administrator:
        plan.archiving.append(row)
        return
    if row.id and row.name != person.name:
        person.name = row.name
        plan.edited.add(row)
    if person.is_student and _update_age(person, stored_age(row), stored_grade(row)):
        plan.edited.add(row)

    now = plan.known.classes_of[person.pk]
    wanted = {each: plan.classes[each].pk if each in plan.classes else 0 for each in row.classes}
    if joining := [each for each, pk in wanted.items() if pk not in now]:
        plan.joining[row] = joining
    # A file speaks only for the classes that it lists.
    if wanted and not plan.roster.is_delta and (left := now & listed - {*wanted.values()}):
        plan.leaving[row] = [plan.known.classes[pk] for pk in sorted(left)]


def _update_age(child: User, age: int | None, grade: int | None) -> bool:
    """An old file repeats the age that was recorded, and must not wind it back."""
    is_new_age = age not in (None, child.recorded_age, child.age)
    is_new_grade = grade not in (None, child.recorded_grade)
    if not (is_new_age or is_new_grade):
        return False
    if is_new_age:
        child.recorded_age = age
    elif child.recorded_age is not None or age is not None:
        child.recorded_age = child.age
    child.recorded_grade, child.recorded_on = grade, timezone.localdate()
    return True


def _note_namesakes(roster: Roster) -> None:
    seen: set[tuple[str, Class]] = set()
    for row in roster.students:
        places = {(folded(row.name), each) for each in row.classes}
        if places & seen:
            text = gettext_noop(
                "The class has another %(name)s. They stay two, each with their own animal."
            )
            roster.note(row.place, text, name=row.name)
        seen |= places
