"""A class's figures as a pandas table, for export."""

from collections.abc import Iterable
from datetime import date

import pandas as pd
from django.db.models import Count, Q

from analytics.measures import UNAIDED, days, status_counts
from analytics.model import Status
from analytics.models import Answer
from analytics.selectors import Insight

_STATUSES = [status for status in Status if status is not Status.NOT_SEEN]


def class_report(
    insights: Iterable[Insight], *, since: date | None = None, until: date | None = None
) -> pd.DataFrame:
    """A row for each child, by primary key and in the order given, from one query.

    It counts the `days` played, unaided `answers` and how many were `right`, and then how many
    facts and named skills have each status. Statuses are today's, whatever the span of days.
    """
    by_student = {insight.student.pk: insight for insight in insights}
    rows = (
        Answer.objects.filter(UNAIDED, days(since, until), student__in=list(by_student))
        .values_list("student")
        .annotate(
            Count("day", distinct=True), Count("pk"), rights=Count("pk", filter=Q(right=True))
        )
    )
    answers = pd.DataFrame(list(rows), columns=["student", "days", "answers", "right"])
    statuses = pd.DataFrame(
        [
            [counts[status] for status in _STATUSES]
            for counts in map(status_counts, by_student.values())
        ],
        index=list(by_student),
        columns=[status.value for status in _STATUSES],
    )
    return answers.set_index("student").reindex(statuses.index, fill_value=0).join(statuses)
