from django.contrib.auth.backends import ModelBackend
from django.db.models import QuerySet

from common.prepared import prepared
from school.languages import with_class_language
from school.models import User


@prepared
def _active_person(pk: int) -> QuerySet[User]:
    people = User.objects.filter(pk=pk, is_active=True).select_related("school")
    return with_class_language(people).order_by()


class SchoolBackend(ModelBackend):
    """Fetches a person together with the time zone and language that every page needs."""

    def get_user(self, user_id: int) -> User | None:
        return next(iter(_active_person(user_id)), None)
