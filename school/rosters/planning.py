"""Works out what an import would change, and changes nothing."""

from django.utils import timezone

from common.spreadsheets.errors import gettext_noop
from school import ages
from school.models import School, User
from school.rosters import memberships
from school.rosters.classes import leave_out_others_classes, match_classes
from school.rosters.known import Known, key_of
from school.rosters.matching.comparing import is_same_kind, words_of
from school.rosters.people import ChildMatcher, match_teachers, name_the_unnamed
from school.rosters.plans import ImportPlan, school_version
from school.rosters.reading.decisions import Place
from school.rosters.reading.roster import SHORT_ID, Choices, Class, Person, Roster, RosterQuestion
from school.rosters.reading.values import CHILD_AGES, folded

# For a child of whom nothing is known, so that no game is offered too early.
ASSUMED_GRADE = -1
_GRADES = {grade for grade, _label in ages.GRADES}


def make_plan(
    roster: Roster, choices: Choices, *, school: School | None, by: User | None
) -> ImportPlan:
    """With no `school`, the plan is for an empty one. `roster` gains notes and questions."""
    if by and not by.is_administrator:
        _leave_out_teachers(roster)
    stamp, known = school_version(school), Known(school, by)
    leave_out_others_classes(roster, known)
    name_the_unnamed(roster, known)
    classes = match_classes(roster, known)
    children = ChildMatcher(roster, known, classes, choices)
    people = children.match() | match_teachers(roster, known)
    classes = {row: classes[row] for row in roster.classes if row in classes}
    plan = ImportPlan(roster, choices, known, stamp, classes, people, children.asked)
    _plan_classes(plan)
    listed = set() if roster.is_delta else {each.pk for each in classes.values()}
    for row in roster.people:
        if row in people:
            _plan_changes(plan, row, listed)
        elif not row.is_teacher:
            _plan_new_child(plan, row)
    for row in filter(people.__contains__, roster.leavers):
        memberships.plan_archiving(plan, row)
    with_children = {at for row in roster.students for at in row.classes if at in classes}
    memberships.plan_unlisted(plan, listed & {classes[at].pk for at in with_children})
    memberships.plan_closing(plan)
    _plan_ids(plan)
    _note_namesakes(roster)
    return plan


def _leave_out_teachers(roster: Roster) -> None:
    roster.leavers = [row for row in roster.leavers if not row.is_teacher]
    if len(roster.students) < len(roster.people):
        roster.people = roster.students
        text = gettext_noop("The teachers are left out, as only an administrator can add staff.")
        roster.note(Place(""), text)


def _plan_ids(plan: ImportPlan) -> None:
    """An id stays with whoever had it first. A child may have several, but one row number."""
    known = plan.known
    first_with: dict[str, Person | Class] = {}
    rows: list[Person | Class] = [*plan.roster.people, *plan.roster.classes]
    for row in rows:
        stored = plan.people.get(row) if isinstance(row, Person) else plan.classes.get(row)
        if not row.id or key_of(row) in known.ids or (stored and known.owner_of(row) == stored.pk):
            continue
        is_number = not plan.roster.is_export and len(row.id) <= SHORT_ID + 1
        had = known.ids_of[stored.pk] if stored and is_number else []
        if not any(is_same_kind(row.id, id) for id in had):
            # Two files of one zip may use an id twice.
            first_with.setdefault(key_of(row), row)
    plan.new_ids = list(first_with.values())


def _plan_classes(plan: ImportPlan) -> None:
    grades: dict[Class, set[int | None]] = {row: set() for row in plan.roster.classes}
    for child in plan.roster.students:
        for row in child.classes:
            grades[row].add(child.grade)
    for row, school_class in plan.classes.items():
        if row.id:
            plan.edit(row, name=row.name)
        if row.id and stored_grade(row) is not None:
            plan.edit(row, grade=row.grade)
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
    if row.is_teacher and not row.is_enabled:
        return memberships.plan_archiving(plan, row)
    if not person.is_active:
        if row.is_enabled or person.pk not in plan.known.archived_for_being_disabled:
            text = gettext_noop("%(name)s is archived, and stays so until someone restores them.")
            return plan.roster.note(row.place, text, name=person.name)
        plan.restoring.add(row)
        return None
    # With no id, a name that someone has put right on the site stays.
    if row.id or not words_of(row.name) <= words_of(person.name):
        plan.edit(row, name=row.name)
    if person.is_student:
        _update_age(plan, row, person)
    return memberships.plan_classes_of(plan, row, listed)


def _update_age(plan: ImportPlan, row: Person, child: User) -> None:
    """An old file repeats the age that was recorded, and must not wind it back."""
    age, grade, today = stored_age(row), stored_grade(row), timezone.localdate()
    if row.doubted_age is not None and child.recorded_age not in (None, *CHILD_AGES):
        years = (grade, child.recorded_grade, *map(stored_grade, row.classes), ASSUMED_GRADE)
        grade = next(each for each in years if each is not None)
        plan.edit(row, recorded_age=None, recorded_grade=grade, recorded_on=today)
        return
    is_new_age = age not in (None, child.recorded_age, child.age)
    if is_new_age or grade not in (None, child.recorded_grade):
        if not is_new_age:
            age = None if child.recorded_age is None and age is None else child.age
        plan.edit(row, recorded_age=age, recorded_grade=grade, recorded_on=today)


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
