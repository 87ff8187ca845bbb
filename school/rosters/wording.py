"""A plan in the words of the person who is importing."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from django.utils.translation import gettext, gettext_lazy, ngettext

from school import ages
from school.models import User
from school.rosters.planning import stored_age
from school.rosters.plans import ImportPlan
from school.rosters.reading.decisions import Decision, Remark, Topic
from school.rosters.reading.roster import Person


class Outcome(StrEnum):
    """In the order in which the preview lists them."""

    ARCHIVED = "archived"
    MOVED = "moved"
    CHANGED = "changed"
    NEW = "new"
    SAME = "same"


OUTCOMES = {
    Outcome.ARCHIVED: gettext_lazy("Archived"),
    Outcome.MOVED: gettext_lazy("Moved"),
    Outcome.CHANGED: gettext_lazy("Changed"),
    Outcome.NEW: gettext_lazy("New"),
    Outcome.SAME: gettext_lazy("Already here"),
}
TOPICS = {
    Topic.LINE: gettext_lazy("One child or several?"),
    Topic.STATUS: gettext_lazy("Have they left?"),
    Topic.AGE: gettext_lazy("Is the age right?"),
    Topic.CLASS: gettext_lazy("Is it the same class?"),
    Topic.CHILD: gettext_lazy("Is it the same child?"),
    Topic.COLLEAGUES_CHILD: gettext_lazy("Is it a colleague’s child?"),
    Topic.ERASED: gettext_lazy("Was this child erased?"),
    Topic.MOVE: gettext_lazy("Have they moved?"),
    Topic.TEACHER: gettext_lazy("Who teaches the class?"),
    Topic.LIKELY_CHILD: gettext_lazy("Taken to be the same child"),
    Topic.UNLISTED: gettext_lazy("No longer listed"),
}


class Line(NamedTuple):
    """A person, as the preview lists them."""

    name: str
    about: str
    classes: str
    details: str


def remark(said: Remark) -> str:
    file, row, cause = said.place.file, said.place.row, said.cause(gettext)
    if row:
        values = {"file": file, "row": row, "cause": cause}
        return gettext("%(file)s, row %(row)s: %(cause)s") % values
    return f"{file}: {cause}" if file else cause


def question(asked: Remark) -> str:
    return gettext("%s Your answer is for every such row.") % remark(asked)


def assumption(plan: ImportPlan, decision: Decision) -> str:
    """For the command, which cannot ask."""
    children = [each.child for each in decision.options if each.child]
    records = "".join(f" [{of_stored(plan, plan.known.people[pk])}]" for pk in children)
    answer = gettext(decision.chosen.text)
    if len(children) > 1 and decision.chosen.child:
        answer += f" [{of_stored(plan, plan.known.people[decision.chosen.child])}]"
    values = {"question": remark(decision.remark) + records, "answer": answer}
    return gettext("%(question)s Assumed: %(answer)s.") % values


def changes(counts: Mapping[str, int]) -> list[str]:
    children, teachers = counts.get("children", 0), counts.get("teachers", 0)
    classes, changed = counts.get("classes", 0), counts.get("changed", 0)
    moved, archived = counts.get("moved", 0), counts.get("archived", 0)
    phrases = [
        (children, ngettext("%s new child", "%s new children", children)),
        (teachers, ngettext("%s new teacher", "%s new teachers", teachers)),
        (classes, ngettext("%s new class", "%s new classes", classes)),
        (changed, ngettext("%s record changed", "%s records changed", changed)),
        (moved, ngettext("%s child moved", "%s children moved", moved)),
        (archived, ngettext("%s record archived", "%s records archived", archived)),
    ]
    return [phrase % f"{count:,}" for count, phrase in phrases if count]


def of_listed(row: Person) -> str:
    classes = ", ".join(each.name for each in row.classes)
    return _joined(row.name, classes, _age(stored_age(row), row.grade), _id([row.id]))


def of_stored(plan: ImportPlan, child: User) -> str:
    """As the school has them now, whatever the plan has since made of the object."""
    record = plan.known.records[child.pk]
    classes = ", ".join(sorted(plan.known.class_names[pk] for pk in record.classes))
    archived = gettext("archived") if record.is_archived else ""
    return _joined(record.name, classes, _age(record.age, record.grade), _id(record.ids), archived)


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _id(ids: Sequence[str]) -> str:
    return gettext("id %s") % ", ".join(ids) if any(ids) else ""


def _age(age: int | None, grade: int | None) -> str:
    if age is not None:
        return gettext("Age %s") % age
    return str(next((label for each, label in ages.GRADES if each == grade), ""))


def rows_by_outcome(plan: ImportPlan) -> dict[Outcome, list[Person]]:
    found: dict[Outcome, list[Person]] = {each: [] for each in Outcome}
    changed = plan.changed
    others = [row for row in (*plan.roster.leavers, *plan.unlisted) if row in changed]
    for row in (*plan.roster.people, *others):
        if row not in plan.people:
            found[Outcome.NEW].append(row)
        elif row in plan.archiving:
            found[Outcome.ARCHIVED].append(row)
        elif not row.is_teacher and (row in plan.joining or row in plan.leaving):
            found[Outcome.MOVED].append(row)
        else:
            found[Outcome.CHANGED if row in changed else Outcome.SAME].append(row)
    return found


def line(plan: ImportPlan, row: Person) -> Line:
    classes = ", ".join(each.name for each in row.classes)
    return Line(row.name, _about(plan, row), classes, " ".join(_details(plan, row)))


def _about(plan: ImportPlan, row: Person) -> str:
    if row.is_teacher:
        return gettext("Teacher")
    age = stored_age(row)
    if age is None and row.grade is None:
        age = plan.people[row].age
    elif row in plan.assumed and plan.choices.grade is None:
        return "?"
    return _age(age, row.grade)


def _details(plan: ImportPlan, row: Person) -> Iterator[str]:
    old = plan.edited.get(row, {})
    if row not in plan.people and row.is_teacher and not row.is_enabled:
        yield gettext("Disabled in the export, so archived.")
    if row in plan.restoring:
        yield gettext("Restored: an earlier import archived them by mistake.")
    if "name" in old:
        yield gettext("Was called %s.") % old["name"]
    if old.keys() & {"recorded_age", "recorded_grade"}:
        record = plan.known.records[plan.people[row].pk]
        yield gettext("Before: %s.") % (_age(record.age, record.grade) or old.get("recorded_age"))
    if row in plan.leaving:
        yield gettext("Leaves %s.") % ", ".join(each.name for each in plan.leaving[row])
    if row in plan.joining:
        text = gettext("Now teaches %s.") if row.is_teacher else gettext("Joins %s.")
        yield text % ", ".join(each.name for each in plan.joining[row])
