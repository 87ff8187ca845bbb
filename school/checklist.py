"""How far a school has got with setting up."""

from dataclasses import dataclass

from django.db.models import Q

from school.models import Role, School


@dataclass(frozen=True)
class Progress:
    children: int
    teachers: int
    teachers_invited: int
    children_can_start: bool

    @property
    def teachers_waiting(self) -> int:
        return self.teachers - self.teachers_invited

    @property
    def teachers_are_invited(self) -> bool:
        return self.teachers > 0 and not self.teachers_waiting


def progress_of(school: School) -> Progress:
    people = school.people.filter(is_active=True)
    teachers = people.filter(role=Role.TEACHER)
    invited = Q(password_link__isnull=False) | Q(last_login__isnull=False)
    return Progress(
        children=people.filter(role=Role.STUDENT).count(),
        teachers=teachers.count(),
        teachers_invited=teachers.filter(invited).count(),
        children_can_start=not is_setting_up(school),
    )


def is_setting_up(school: School) -> bool:
    """Until cards have been printed or a child has signed in."""
    if school.is_simulated or school.cards_printed:
        return False
    return not school.people.filter(role=Role.STUDENT, last_login__isnull=False).exists()


def note_cards_printed(*, school: School) -> None:
    if not school.cards_printed:
        School.objects.filter(pk=school.pk).update(cards_printed=True)
