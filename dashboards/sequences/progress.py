"""The pages that show which sequence each child is on, and how far they have come."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from dashboards.sequences import summaries
from school.access import access_class, current_students, for_staff, signed_in
from tutoring.sequences import selectors
from tutoring.sequences.access import (
    access_sequence,
)


@for_staff
@require_safe
def class_sequences(request: HttpRequest, pk: int) -> HttpResponse:
    school_class = access_class(signed_in(request), pk)
    rows = summaries.child_rows(school_class.students.all())
    context = {
        "school_class": school_class,
        "rows": rows,
        "assigned": sum(bool(row.standings) for row in rows),
    }
    return render(request, "dashboards/sequences/class.html", context)


@for_staff
@require_safe
def progress(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    sequence = access_sequence(user, pk)
    steps = list(sequence.steps.all())
    standings = selectors.standings_in(sequence, current_students(user))
    rows = summaries.progress_by_class(user, standings, len(steps))
    context = {"sequence": sequence, "steps": steps, "rows": rows}
    return render(request, "dashboards/sequences/progress.html", context)


@for_staff
@require_safe
def class_progress(request: HttpRequest, pk: int, class_pk: int) -> HttpResponse:
    user = signed_in(request)
    sequence, school_class = access_sequence(user, pk), access_class(user, class_pk)
    students = list(school_class.students.all())
    standings = selectors.standings_in(sequence, students)
    context = {
        "sequence": sequence,
        "school_class": school_class,
        "steps": list(sequence.steps.all()),
        "rows": [(each, standings[each.pk]) for each in students if each.pk in standings],
    }
    return render(request, "dashboards/sequences/class_progress.html", context)
