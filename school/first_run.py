"""The one-time link that creates an installation's first school and administrator."""

from django.db import transaction
from django.http import Http404
from django.utils.crypto import constant_time_compare, salted_hmac

from school.models import Role, School, User


def setup_code() -> str | None:
    """The secret part of the link, or None once a real school has an administrator."""
    if User.objects.filter(role=Role.ADMINISTRATOR, school__is_simulated=False).exists():
        return None
    return salted_hmac("school.first_run", "setup", algorithm="sha256").hexdigest()[:32]


def check_setup_code(code: str) -> None:
    expected = setup_code()
    if expected is None or not constant_time_compare(code, expected):
        raise Http404


@transaction.atomic
def create_first_school(
    *, code: str, name: str, time_zone: str, administrator: User, language: str = ""
) -> None:
    """Save the school with its first administrator, which uses the link up."""
    check_setup_code(code)
    # `flipsum roster` may have made the school already.
    school = School.objects.filter(is_simulated=False, staged_by=None).first() or School()
    school.name, school.time_zone = name, time_zone
    school.language = language or school.language
    school.save()
    administrator.school = school
    administrator.role = Role.ADMINISTRATOR
    administrator.save()
