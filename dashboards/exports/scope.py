"""What an export covers, and the shape of one of its tables."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django_stubs_ext import StrOrPromise

from analytics.measures import days
from analytics.models import Answer
from analytics.selectors import Insight, insights_of
from dashboards.dates import Span
from dashboards.exports.spreadsheets import Row
from school.models import School, SchoolClass, User

# Each query is for one child or a few, so that none stays open while a slow download goes on.
BATCH_CHILDREN = 35


@dataclass(frozen=True)
class Scope:
    """Whose records, and of which days. The moments are fixed here, as rows are made later."""

    students: Sequence[User]
    span: Span
    moments: tuple[datetime, datetime]
    school: School
    # None for the whole school.
    school_class: SchoolClass | None = None

    @property
    def zone(self) -> ZoneInfo:
        return self.school.zone

    def answers_of(self, student: User) -> QuerySet[Answer]:
        return Answer.objects.filter(days(self.span.since, self.span.until), student=student)

    def insights(self) -> Iterator[list[Insight]]:
        """A batch at a time."""
        for start in range(0, len(self.students), BATCH_CHILDREN):
            yield list(insights_of(self.students[start : start + BATCH_CHILDREN]).values())

    def written(self, at: datetime, timespec: str = "milliseconds") -> str:
        return at.astimezone(self.zone).isoformat(timespec=timespec)


@dataclass(frozen=True)
class ExportTable:
    name: StrOrPromise
    about: StrOrPromise
    header: tuple[str, ...]
    rows: Callable[[Scope], Iterator[Row]]
