"""A plan in the words of the person who is importing."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from django.utils.translation import gettext, ngettext

from school import ages
from school.rosters.planning import ImportPlan, stored_age
from school.rosters.reading.roster import Person, Remark


class Line(NamedTuple):
    """A person, as the preview lists them."""

    name: str
    about: str
    classes: str
    outcome: str


def remark(said: Remark) -> str:
    file, row, cause = said.place.file, said.place.row, said.cause(gettext)
    if row:
        values = {"file": file, "row": row, "cause": cause}
        return gettext("%(file)s, row %(row)s: %(cause)s") % values
    return f"{file}: {cause}" if file else cause


def question(asked: Remark) -> str:
    return gettext("%s Your answer is for every such row.") % remark(asked)


def changes(counts: Mapping[str, int]) -> list[str]:
    children, teachers = counts.get("children", 0), counts.get("teachers", 0)
    classes, changed = counts.get("classes", 0), counts.get("changed", 0)
    phrases = [
        (children, ngettext("%s new child", "%s new children", children)),
        (teachers, ngettext("%s new teacher", "%s new teachers", teachers)),
        (classes, ngettext("%s new class", "%s new classes", classes)),
        (changed, ngettext("%s record changed", "%s records changed", changed)),
    ]
    return [phrase % f"{count:,}" for count, phrase in phrases if count]


def lines(plan: ImportPlan) -> Iterator[Line]:
    """Those who change come first, as they are the ones to check."""
    changed = plan.changed
    for row in sorted(plan.roster.people, key=lambda row: (row not in changed, row in plan.people)):
        classes = ", ".join(each.name for each in row.classes)
        yield Line(row.name, _about(plan, row), classes, _outcome(plan, row, row in changed))


def _about(plan: ImportPlan, row: Person) -> str:
    if row.is_teacher:
        return gettext("Teacher")
    age = stored_age(row)
    if age is None and row.grade is None:
        age = plan.people[row].age
    elif row in plan.assumed and plan.choices.grade is None:
        return "?"
    if age is None:
        return str(next(label for grade, label in ages.GRADES if grade == row.grade))
    return gettext("Age %s") % age


def _outcome(plan: ImportPlan, row: Person, is_changed: bool) -> str:
    if row not in plan.people:
        return gettext("New") if row.is_enabled else gettext("New, and archived")
    if is_changed and not row.is_enabled:
        return gettext("Archived")
    if row in plan.leaving:
        return gettext("Leaves %s") % ", ".join(each.name for each in plan.leaving[row])
    return gettext("Changed") if is_changed else gettext("Already here")
