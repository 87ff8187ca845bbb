"""Who may see and change which sequences and assignments. Anything else is a 404.

All staff read their school's sequences, and only administrators change them.
"""

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from school.access import current_students, visible_classes
from school.models import User
from tutoring.models import Assignment, Sequence, Step


def visible_sequences(user: User) -> QuerySet[Sequence]:
    sequences = Sequence.objects.filter(school_id=user.school_id).select_related("school")
    return sequences.none() if user.is_student else sequences


def access_sequence(user: User, pk: int) -> Sequence:
    return get_object_or_404(visible_sequences(user), pk=pk)


def access_step(user: User, pk: int) -> Step:
    steps = Step.objects.filter(sequence__in=visible_sequences(user))
    return get_object_or_404(steps.select_related("sequence"), pk=pk)


def visible_assignments(user: User) -> QuerySet[Assignment]:
    """Those for the whole school, and for the classes and children that `user` may see."""
    return Assignment.objects.filter(
        Q(school_class=None, student=None)
        | Q(school_class__in=visible_classes(user))
        | Q(student__in=current_students(user)),
        sequence__in=visible_sequences(user),
    ).select_related("sequence__school", "school_class", "student")


def changeable_assignments(user: User) -> QuerySet[Assignment]:
    assignments = visible_assignments(user)
    if user.is_administrator:
        return assignments
    return assignments.exclude(school_class=None, student=None)


def access_assignment_to_change(user: User, pk: int) -> Assignment:
    return get_object_or_404(changeable_assignments(user), pk=pk)
