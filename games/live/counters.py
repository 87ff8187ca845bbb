"""The counters that screens follow. They live in the database, so any process can raise one."""

from collections.abc import Collection, Iterable
from typing import Literal
from uuid import UUID

from django.db.models import F, QuerySet

from games.live.screens import Screen
from games.models import Match, Presence
from school.models import User

# A match's version under its id, and a child's two counters under their primary key.
Counters = dict[UUID | int, dict[str, int]]


def read_counters(screens: Collection[Screen]) -> Counters:
    """Two queries at most, however many screens there are."""
    matches = Match.objects.filter(pk__in={screen.match for screen in screens} - {None})
    children = Presence.objects.filter(pk__in={screen.student for screen in screens} - {None})
    counters: Counters = {
        pk: {"table": version} for pk, version in matches.values_list("pk", "version")
    }
    for student, lesson, lobby in children.values_list("pk", "lesson", "lobby"):
        counters[student] = {"lesson": lesson, "lobby": lobby}
    return counters


def tell(students: QuerySet[User] | Iterable[User], about: Literal["lesson", "lobby"]) -> None:
    """Have these children's screens look again, once the transaction commits."""
    Presence.objects.filter(student__in=students).update(**{about: F(about) + 1})
