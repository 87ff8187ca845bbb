"""The counters that screens follow. They live in the database, so any process can raise one."""

from collections.abc import Collection, Iterable
from typing import Any, Literal
from uuid import UUID

from django.db.models import F, QuerySet

from common.prepared import prepared
from games.live.screens import Screen
from games.models import Match, Presence
from school.models import User

# A match's version under its id, and a child's two counters under their primary key.
Counters = dict[UUID | int, dict[str, int]]


def read_counters(screens: Collection[Screen]) -> Counters:
    """Two queries at most, however many screens there are."""
    matches = {screen.match for screen in screens if screen.match}
    children = {screen.student for screen in screens if screen.student}
    counters: Counters = {}
    if matches:
        counters |= {pk: {"table": version} for pk, version in _versions(matches)}
    if children:
        counters |= {pk: {"lesson": one, "lobby": other} for pk, one, other in _counts(children)}
    return counters


@prepared
def _versions(matches: Collection[UUID]) -> QuerySet[Match, Any]:
    return Match.objects.filter(pk__in=matches).values_list("pk", "version")


@prepared
def _counts(children: Collection[int]) -> QuerySet[Presence, Any]:
    return Presence.objects.filter(pk__in=children).values_list("pk", "lesson", "lobby")


def notify_screens(
    students: QuerySet[User] | Iterable[User], about: Literal["lesson", "lobby"]
) -> None:
    """Have these children's screens look again, once the transaction commits."""
    Presence.objects.filter(student__in=students).update(**{about: F(about) + 1})
