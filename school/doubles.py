"""Records that may be one child twice."""

from collections import defaultdict

from school.access import visible_classes
from school.models import SchoolClass, User


def possible_doubles(user: User) -> list[tuple[User, User]]:
    """Children with one name in one class."""
    places = SchoolClass.students.through.objects.filter(schoolclass__in=visible_classes(user))
    namesakes = defaultdict(list)
    for school_class, pk, name in places.values_list("schoolclass", "user", "user__name"):
        namesakes[school_class, name.casefold()].append(pk)
    pairs = sorted({(min(pks), max(pks)) for pks in namesakes.values() if len(pks) > 1})
    children = User.objects.in_bulk({pk for pair in pairs for pk in pair})
    return [(children[one], children[other]) for one, other in pairs]
