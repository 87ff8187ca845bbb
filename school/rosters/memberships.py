"""Plans who joins and leaves which class, and who is archived."""

from collections import Counter

from common.spreadsheets.errors import gettext_noop
from school.models import User
from school.rosters.plans import ImportPlan
from school.rosters.reading.decisions import Option, Place, Remark, Topic
from school.rosters.reading.roster import Class, Person
from school.rosters.reading.values import folded

MOVES, BOTH, STAYS, LEAVES, TEACHES = "moves", "both", "stays", "leaves", "teaches"
_MOVE_OPTIONS = (
    Option(MOVES, gettext_noop("They have moved")),
    Option(BOTH, gettext_noop("They are in both")),
)
_TEACHER_OPTIONS = (
    Option(TEACHES, gettext_noop("They teach it, and may see its children")),
    Option("no", gettext_noop("They do not teach it")),
)
_STAYS = Option(STAYS, gettext_noop("They stay"))


def plan_classes_of(plan: ImportPlan, row: Person, listed: set[int]) -> None:
    """`listed` are the classes that the files give whole."""
    known = plan.known
    now = known.classes_of[plan.people[row].pk]
    wanted = {each: plan.classes[each].pk if each in plan.classes else 0 for each in row.classes}
    joining = [each for each, pk in wanted.items() if pk not in now]
    if row.is_teacher:
        joining = [each for each in joining if not wanted[each] or _teaches(plan, row, each)]
    misread = set(map(folded, row.other_classes))
    left = {pk for pk in now if pk in listed or folded(known.classes[pk].name) in misread}
    left = left if wanted else set()
    left |= now & {known.owner_of(each) for each in row.left_classes}
    is_elsewhere = bool(now and joining and not left and now.isdisjoint(wanted.values()))
    if is_elsewhere and not (row.is_teacher or plan.roster.is_delta) and _has_moved(plan, row, now):
        left = set(now)
    if joining:
        plan.joining[row] = joining
    if left := left - {*wanted.values()}:
        plan.leaving[row] = [known.classes[pk] for pk in sorted(left)]


def _has_moved(plan: ImportPlan, row: Person, now: set[int]) -> bool:
    """The list may be of their new class, or of a club."""
    text = gettext_noop("%(name)s is in %(old)s, and is listed in %(new)s.")
    values = {
        "name": row.name,
        "old": ", ".join(sorted(plan.known.classes[pk].name for pk in now)),
        "new": ", ".join(each.name for each in row.classes),
    }
    decision = plan.roster.decide(
        Topic.MOVE,
        Remark(row.place, text, values),
        _MOVE_OPTIONS,
        assumed=BOTH,
        is_likely=bool(plan.choices.same_children),
    )
    return decision.answer == MOVES


def _teaches(plan: ImportPlan, row: Person, school_class: Class) -> bool:
    was_removed = (
        plan.people[row].pk,
        plan.classes[school_class].pk,
    ) in plan.known.removed_teachers
    text = (
        gettext_noop("%(name)s was taken off %(class)s on the site, and is still listed for it.")
        if was_removed
        else gettext_noop("%(name)s is listed for %(class)s, and does not teach it now.")
    )
    decision = plan.roster.decide(
        Topic.TEACHER,
        Remark(row.place, text, {"name": row.name, "class": school_class.name}),
        _TEACHER_OPTIONS,
        assumed="no" if was_removed else TEACHES,
        is_likely=not was_removed,
    )
    return decision.answer == TEACHES


def plan_archiving(plan: ImportPlan, row: Person) -> None:
    person = plan.people[row]
    if person.pk in plan.known.shared:
        text = gettext_noop("%(name)s is in another teacher’s class too, and is not archived.")
        plan.roster.note(row.place, text, name=person.name)
    elif person.is_administrator:
        text = gettext_noop("%(name)s is an administrator, and is not archived.")
        plan.roster.note(row.place, text, name=person.name)
    elif person.is_active:
        plan.archiving.add(row)


def plan_unlisted(plan: ImportPlan, listed: set[int]) -> None:
    """A list may be only part of a class, so nobody leaves it unless someone says so."""
    named = {person.pk for person in plan.people.values()}
    named |= {option.child or 0 for each in plan.undecided() for option in each.options}
    for pk, child in plan.known.people.items():
        classes = plan.known.classes_of[pk]
        if child.is_student and child.is_active and pk not in named and classes & listed:
            _ask_about_unlisted(plan, child, classes & listed, has_other=bool(classes - listed))


def _ask_about_unlisted(
    plan: ImportPlan, child: User, missing_from: set[int], *, has_other: bool
) -> None:
    classes = [plan.known.classes[pk] for pk in sorted(missing_from)]
    row = Person(Place(""), child.name, classes={Class(each.name): None for each in classes})
    has_other |= child.pk in plan.known.shared
    leaves = gettext_noop("They leave this class") if has_other else gettext_noop("Archive them")
    text = gettext_noop("%(name)s is no longer listed in %(class)s.")
    values = {"name": child.name, "class": ", ".join(each.name for each in classes)}
    decision = plan.roster.decide(
        Topic.UNLISTED,
        Remark(row.place, text, values),
        (_STAYS, Option(LEAVES, leaves)),
        assumed=STAYS,
        is_likely=True,
        about=child.pk,
    )
    plan.people[row], plan.asked[decision.key] = child, row
    plan.unlisted.append(row)
    if decision.answer == LEAVES and has_other:
        plan.leaving[row] = classes
    elif decision.answer == LEAVES:
        plan.archiving.add(row)


def plan_closing(plan: ImportPlan) -> None:
    """A class that an export has deleted is archived. Its children are not."""
    known = plan.known
    closed = {known.owner_of(row) for row in plan.roster.closed_classes}
    closed -= {each.pk for each in plan.classes.values()}
    plan.closing = [known.classes[pk] for pk in sorted(closed) if pk in known.classes]
    for each in plan.closing:
        text = gettext_noop("The class %(name)s is marked as deleted, and is archived.")
        plan.roster.note(Place(""), text, name=each.name)
    _note_emptied(plan, closed)


def _note_emptied(plan: ImportPlan, closed: set[int]) -> None:
    known = plan.known
    children = (pk for pk, each in known.people.items() if each.is_student and each.is_active)
    sizes = Counter(at for pk in children for at in known.classes_of[pk])
    left = Counter(at.pk for row, each in plan.leaving.items() if not row.is_teacher for at in each)
    for pk in left.keys() - closed - {each.pk for each in plan.classes.values()}:
        if left[pk] == sizes[pk]:
            text = gettext_noop(
                "%(name)s is left with no children. Check that their new classes have teachers."
            )
            plan.roster.note(Place(""), text, name=known.classes[pk].name)
