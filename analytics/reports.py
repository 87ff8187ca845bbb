"""A class's figures as pandas tables, for pages and for export."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

import pandas as pd
from django.db.models import Count, Q

from analytics.measures import UNAIDED, days
from analytics.model import Family, Status, family_of
from analytics.models import Answer
from analytics.selectors import Insight

_COUNTS = ["answers", "right"]
_STATUSES = [status.value for status in Status if status is not Status.NOT_SEEN]


@dataclass(frozen=True)
class ClassReport:
    """Each table counts unaided `answers`, how many were `right`, and the `share` that is.

    `children` is indexed by primary key, and adds `days` played and how many facts and named skills
    have each status. `skills` (facts and named skills) and `families` add how many children have
    each status, and start with those that most children need help with. `weeks` is indexed by each
    week's Monday. Statuses are today's, whatever the span of days.
    """

    children: pd.DataFrame
    skills: pd.DataFrame
    families: pd.DataFrame
    weeks: pd.DataFrame


def class_report(
    insights: Iterable[Insight], *, since: date | None = None, until: date | None = None
) -> ClassReport:
    """Makes one query."""
    by_student = {insight.student.pk: insight for insight in insights}
    rows = (
        Answer.objects.filter(UNAIDED, days(since, until), student__in=list(by_student))
        .values_list("student", "skill", "day")
        .annotate(Count("pk"), rights=Count("pk", filter=Q(right=True)))
    )
    answers = pd.DataFrame(list(rows), columns=["student", "skill", "day", *_COUNTS])
    answers["family"] = answers["skill"].map(lambda skill: (f := family_of(skill)) and f.value)
    answers["week"] = answers["day"].map(lambda day: day - timedelta(days=day.weekday()))
    statuses = pd.DataFrame(
        [
            (pk, subject, status.value)
            for pk, insight in by_student.items()
            for subject, status in insight.statuses.items()
        ],
        columns=["student", "subject", "status"],
    )
    is_family = statuses["subject"].isin([family.value for family in Family])

    children = _totals(answers, "student", _spread(statuses[~is_family], "student"), by_student)
    days_played = answers.groupby("student")["day"].nunique()
    children["days"] = days_played.reindex(children.index, fill_value=0)
    return ClassReport(
        children,
        _neediest_first(_totals(answers, "skill", _spread(statuses[~is_family], "subject"))),
        _neediest_first(_totals(answers, "family", _spread(statuses[is_family], "subject"))),
        _totals(answers, "week", pd.DataFrame()).sort_index(),
    )


def _spread(statuses: pd.DataFrame, by: str) -> pd.DataFrame:
    return pd.crosstab(statuses[by], statuses["status"]).reindex(columns=_STATUSES)


def _totals(
    answers: pd.DataFrame, by: str, beside: pd.DataFrame, index: Iterable[int] | None = None
) -> pd.DataFrame:
    table = answers.groupby(by)[_COUNTS].sum().join(beside, how="outer")
    if index is not None:
        table = table.reindex(list(index))
    table = table.astype(float).fillna(0).astype(int).rename_axis(index=by)
    return table.assign(share=table["right"] / table["answers"])


def _neediest_first(table: pd.DataFrame) -> pd.DataFrame:
    return table.sort_values([Status.NEEDS_HELP.value, "share"], ascending=[False, True])
