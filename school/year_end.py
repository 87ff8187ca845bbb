"""Ending a school year: classes go up, children move on, and leavers are archived."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from school import ages, audit
from school.archive import archive_class, archive_people
from school.models import Action, School, SchoolClass, User
from school.people import RefusedError, keep_animal_distinct


class Fate(StrEnum):
    UP = "up"
    JOIN = "join"
    LEAVE = "leave"
    STAY = "stay"


@dataclass(frozen=True)
class YearEndPlan:
    """What becomes of one class's children. `joins` is their next class, for Fate.JOIN."""

    school_class: SchoolClass
    fate: Fate
    name: str
    joins: SchoolClass | None = None


def check_not_ended(school: School, years_ended: int) -> None:
    if school.years_ended != years_ended:
        raise RefusedError(_("That year has already been ended. Nothing more was changed."))


def continuing(plans: Sequence[YearEndPlan]) -> list[YearEndPlan]:
    """Those whose class stays open: all but the leavers' that no children move into."""
    filled = {plan.joins for plan in plans if plan.joins and plan.school_class.students.exists()}
    return [plan for plan in plans if plan.fate != Fate.LEAVE or plan.school_class in filled]


def clashing(plans: Sequence[YearEndPlan]) -> list[YearEndPlan]:
    """Those whose class would have the name of another."""
    kept = continuing(plans)
    names = Counter(plan.name.casefold() for plan in kept)
    return [plan for plan in kept if names[plan.name.casefold()] > 1]


def leavers_in(plans: Sequence[YearEndPlan]) -> QuerySet[User]:
    """The children who have no class but those that leave."""
    leaving = [plan.school_class for plan in plans if plan.fate == Fate.LEAVE]
    others = SchoolClass.objects.exclude(pk__in=[each.pk for each in leaving])
    return User.objects.filter(classes__in=leaving).exclude(classes__in=others).distinct()


@transaction.atomic
def end_year(*, school: School, years_ended: int, plans: Sequence[YearEndPlan], by: User) -> int:
    """Carry out all the plans at once, and return how many children left.

    `years_ended` is the school's count when the plans were made, so each set applies only once.
    """
    school = School.objects.select_for_update(no_key=True).get(pk=school.pk)
    check_not_ended(school, years_ended)
    school.years_ended, school.year_ended_on = years_ended + 1, timezone.localdate()
    school.save(update_fields=["years_ended", "year_ended_on"])

    # Read before any move, so that children who join a class do not share its fate.
    members = {plan: list(plan.school_class.students.all()) for plan in plans}

    def children(*fates: Fate) -> set[int]:
        return {child.pk for plan in plans if plan.fate in fates for child in members[plan]}

    leavers = list(leavers_in(plans))
    _move(members)
    _add_a_year(children(Fate.UP, Fate.JOIN))
    archive_people(people=leavers)
    for plan in plans:
        _update_class(plan, by)
    counts = {"moved_up": len(children(Fate.UP, Fate.JOIN)), "left": len(leavers)}
    audit.record(school=school, action=Action.YEAR_END, by=by, counts=counts)
    return len(leavers)


def _move(members: dict[YearEndPlan, list[User]]) -> None:
    for plan, children in members.items():
        if plan.fate == Fate.LEAVE:
            plan.school_class.former_members.add(*children)
        if plan.fate in (Fate.LEAVE, Fate.JOIN):
            plan.school_class.students.clear()
    for plan, children in members.items():
        if plan.joins:
            plan.joins.students.add(*children)
    sources = Counter(
        plan.joins or plan.school_class for plan in members if plan.fate != Fate.LEAVE
    )
    for plan, children in members.items():
        if plan.joins and sources[plan.joins] > 1:
            for child in children:
                keep_animal_distinct(child=child)


def _add_a_year(pks: set[int]) -> None:
    today = timezone.localdate()
    children = User.objects.filter(pk__in=pks)
    next_grade = F("recorded_grade") + 1
    children.exclude(recorded_age=None).update(recorded_grade=next_grade)
    # A school year recorded two years ago has already made the child older than this would.
    children.filter(recorded_age=None, recorded_on__gt=today - timedelta(days=730)).update(
        recorded_grade=next_grade, recorded_on=today
    )


def _update_class(plan: YearEndPlan, by: User) -> None:
    school_class = plan.school_class
    if plan.fate == Fate.LEAVE and not school_class.students.exists():
        archive_class(school_class=school_class, by=by)
        return
    if plan.fate == Fate.UP and school_class.grade is not None:
        school_class.grade = min(school_class.grade + 1, ages.TOP_GRADE)
    school_class.name = plan.name
    school_class.save(update_fields=["name", "grade"])
