"""Making, changing and assigning sequences. A refusal is a ValidationError, and changes nothing."""

from collections.abc import Iterable
from dataclasses import fields
from datetime import date, timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone, translation
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from school.models import School, SchoolClass, User
from tutoring.models import Assignment, Sequence, Step
from tutoring.sequences.plans import MAX_STEPS, StepPlan
from tutoring.sequences.ready import READY


def plan_of(step: Step) -> StepPlan:
    return StepPlan(**{field.name: getattr(step, field.name) for field in fields(StepPlan)})


def add_ready_sequences(*, school: School) -> None:
    """Give the school any ready sequence that it lacks. Whatever lists sequences calls this."""
    held = set(school.sequences.exclude(ready_key="").values_list("ready_key", flat=True))
    for position, (key, ready) in enumerate(READY.items()):
        if key not in held:
            with transaction.atomic(), translation.override(None):
                sequence, is_new = school.sequences.get_or_create(
                    ready_key=key, defaults={"name": str(ready.name), "position": position}
                )
                if is_new:
                    _append(sequence, ready.plans)


@transaction.atomic
def create_sequence(
    *, school: School, name: str, purpose: str = "", plans: Iterable[StepPlan] = ()
) -> Sequence:
    position = _next_position(school.sequences.all())
    sequence = school.sequences.create(name=name, purpose=purpose, position=position)
    _append(sequence, plans)
    return sequence


def copy_sequence(*, sequence: Sequence) -> Sequence:
    """The same steps, with no assignments and no progress."""
    name = _("Copy of %(name)s") % {"name": sequence.title}
    return create_sequence(
        school=sequence.school,
        name=Truncator(name).chars(Sequence.NAME_LENGTH),
        purpose=sequence.summary,
        plans=[plan_of(step) for step in sequence.steps.all()],
    )


def rename_sequence(*, sequence: Sequence, name: str, purpose: str) -> None:
    _check_editable(sequence)
    sequence.name, sequence.purpose = name, purpose
    sequence.save(update_fields=["name", "purpose"])


def set_archived(*, sequence: Sequence, is_archived: bool) -> None:
    """An archived sequence applies to nobody. It keeps its assignments and all progress."""
    sequence.is_archived = is_archived
    sequence.save(update_fields=["is_archived"])


def move_sequence(*, sequence: Sequence, by: int) -> None:
    """Move it among the school's own sequences, which changes only how they are listed."""
    _check_editable(sequence)
    listed = sequence.school.sequences.filter(ready_key="", is_archived=sequence.is_archived)
    _move(listed, sequence, by)


@transaction.atomic
def add_step(*, sequence: Sequence, plan: StepPlan) -> Step:
    _check_editable(sequence)
    return _append(sequence, [plan])[0]


@transaction.atomic
def change_step(*, step: Step, plan: StepPlan) -> None:
    """Whoever has completed the step stays past it, and matches already played still count."""
    _check_editable(step.sequence)
    plan.check()
    for name, value in vars(plan).items():
        setattr(step, name, value)
    step.save(update_fields=list(vars(plan)))
    far_enough = step.progress.filter(completed_at=None, matches__gte=step.matches)
    far_enough.update(completed_at=timezone.now())


def move_step(*, step: Step, by: int) -> None:
    _check_editable(step.sequence)
    _move(step.sequence.steps.all(), step, by)


def remove_step(*, step: Step) -> None:
    _check_editable(step.sequence)
    step.delete()


@transaction.atomic
def assign(
    *,
    sequence: Sequence,
    target: School | SchoolClass | User,
    starts_on: date | None = None,
    ends_on: date | None = None,
    above_age: bool = False,
    keep_other_days: bool = False,
) -> Assignment:
    """Assigning a sequence to the same target again replaces the earlier assignment.

    With `keep_other_days`, an earlier one runs until this one starts, or follows once it ends.
    """
    check_assignable(sequence=sequence, starts_on=starts_on, ends_on=ends_on)
    if sequence.school_id != (target.pk if isinstance(target, School) else target.school_id):
        raise ValidationError({"sequence": _("This sequence belongs to another school.")})
    whom = {
        "school_class": target if isinstance(target, SchoolClass) else None,
        "student": target if isinstance(target, User) else None,
    }
    made = sequence.assignments.create(
        starts_on=starts_on, ends_on=ends_on, above_age=above_age, **whom
    )
    for earlier in alike(made).exclude(pk=made.pk):
        if not (keep_other_days and _make_room(earlier, made)):
            earlier.delete()
    return made


def alike(assignment: Assignment) -> QuerySet[Assignment]:
    """Every assignment of its sequence to its target."""
    return assignment.sequence.assignments.filter(
        school_class=assignment.school_class, student=assignment.student
    )


def _make_room(earlier: Assignment, new: Assignment) -> bool:
    """End `earlier` before `new` starts, if need be. Returns whether it has days of its own."""
    if earlier.has_ended:
        return False
    if new.starts_on and not new.has_started and (earlier.starts_on or date.min) < new.starts_on:
        earlier.ends_on = min(earlier.ends_on or date.max, new.starts_on - timedelta(days=1))
        earlier.save(update_fields=["ends_on"])
        return True
    return bool(new.ends_on and earlier.starts_on and earlier.starts_on > new.ends_on)


def check_assignable(*, sequence: Sequence, starts_on: date | None, ends_on: date | None) -> None:
    if sequence.is_archived:
        raise ValidationError({"sequence": _("This sequence is archived. Restore it first.")})
    if not sequence.steps.exists():
        raise ValidationError({"sequence": _("This sequence has no steps yet.")})
    _check_dates(starts_on, ends_on)
    if ends_on and ends_on < timezone.localdate(timezone=sequence.school.zone):
        raise ValidationError({"ends_on": _("That day has already passed.")})


def change_assignment(
    *, assignment: Assignment, starts_on: date | None, ends_on: date | None, above_age: bool
) -> None:
    """It keeps its place among the others: only assigning again makes it the newest."""
    _check_dates(starts_on, ends_on)
    assignment.starts_on, assignment.ends_on, assignment.above_age = starts_on, ends_on, above_age
    assignment.save(update_fields=["starts_on", "ends_on", "above_age"])


def unassign(*, assignment: Assignment) -> None:
    """Progress is kept, so children carry on where they were if it is assigned again."""
    assignment.delete()


def _check_dates(starts_on: date | None, ends_on: date | None) -> None:
    if starts_on and ends_on and ends_on < starts_on:
        raise ValidationError({"ends_on": _("The last day comes before the first day.")})


def _check_editable(sequence: Sequence) -> None:
    if sequence.is_ready:
        raise ValidationError(
            _("A ready sequence cannot be changed. Copy it, and change the copy.")
        )


def _append(sequence: Sequence, plans: Iterable[StepPlan]) -> list[Step]:
    plans = list(plans)
    if sequence.steps.count() + len(plans) > MAX_STEPS:
        raise ValidationError(_("A sequence has at most %(most)d steps.") % {"most": MAX_STEPS})
    for number, plan in enumerate(plans, 1):
        try:
            plan.check()
        except ValidationError as error:
            if len(plans) == 1:
                raise
            which = _("Step %(number)d: %(cause)s") % {"number": number, "cause": error.messages[0]}
            raise ValidationError({"steps": which}) from error
    return Step.objects.bulk_create(
        Step(sequence=sequence, position=position, **vars(plan))
        for position, plan in enumerate(plans, _next_position(sequence.steps.all()))
    )


def _next_position(rows: QuerySet[Any]) -> int:
    return int(rows.aggregate(last=Max("position", default=-1))["last"]) + 1


@transaction.atomic
def _move(rows: QuerySet[Any], row: Sequence | Step, by: int) -> None:
    """A move past either end stops at that end."""
    ordered = list(rows)
    place = ordered.index(row)
    ordered.insert(max(0, min(place + by, len(ordered))), ordered.pop(place))
    for position, each in enumerate(ordered):
        each.position = position
    rows.bulk_update(ordered, ["position"])
