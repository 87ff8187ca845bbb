"""Whose language is used: a person's own, then their class's, then their school's."""

from django.conf import settings
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import get_language_info

from school.models import SchoolClass, User


def language_choices() -> list[tuple[str, str]]:
    """Each is named in itself."""
    names = ((code, get_language_info(code)["name_local"]) for code, _name in settings.LANGUAGES)
    return [(code, name[:1].upper() + name[1:]) for code, name in names]


def with_class_language(people: QuerySet[User]) -> QuerySet[User]:
    """Spares `language_of` a query for each."""
    classes = SchoolClass.objects.filter(students=OuterRef("pk")).exclude(language="")
    return people.annotate(class_language=Subquery(classes.order_by("pk").values("language")[:1]))


def language_of(person: User) -> str:
    if person.language:
        return _offered(person.language)
    if not hasattr(person, "class_language"):
        person = with_class_language(User.objects.select_related("school")).get(pk=person.pk)
    return _offered(getattr(person, "class_language", "") or person.school.language)


def language_of_class(school_class: SchoolClass) -> str:
    return _offered(school_class.language or school_class.school.language)


def language_of_family(child: User) -> str:
    return _offered(child.family_language or language_of(child))


def _offered(code: str) -> str:
    """A backup may come from a site that had another catalogue."""
    return code if code in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
