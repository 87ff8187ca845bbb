"""Further schools. The first one comes from the link in first_run.py."""

from django.db import transaction

from school.models import Role, School, User
from school.people import add_staff


@transaction.atomic
def add_school(*, name: str, time_zone: str, administrator: str, language: str = "en") -> User:
    """Returns the school's first administrator, who has no password yet."""
    school = School.objects.create(name=name, time_zone=time_zone, language=language)
    return add_staff(school=school, name=administrator, role=Role.ADMINISTRATOR, by=None)
