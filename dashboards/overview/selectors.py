"""Who in a class needs help, who has not played and who is ready for more."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, Max, Q

from analytics.measures import Measures, Share, measures_of, status_counts
from analytics.model import Finding, Status
from analytics.selectors import Insight, insights_of
from dashboards.dates import Span
from dashboards.needs import weak_without_finding
from games.models import Seat
from school.models import User
from tutoring.controls import Pin, settings_of
from tutoring.models import Recommendation
from tutoring.recommendations import recommendations_of
from tutoring.recommender import Why
from tutoring.recommender.advice import FEW_ANSWERS
from tutoring.sequences.selectors import Standing, current_steps_of

SHOWN_FINDINGS, SHOWN_WEAK = 2, 3
# A longer list than this gives each child one finding, so that it can still be skimmed.
LONG_LIST = 10


@dataclass(frozen=True)
class Summary:
    """Where one child stands today, and what they did in a span of days."""

    insight: Insight
    recommendation: Recommendation
    pin: Pin | None
    measures: Measures
    matches: int
    # Up to the span's last day.
    last_played: datetime | None

    @property
    def student(self) -> User:
        return self.insight.student

    @cached_property
    def findings(self) -> list[Finding]:
        """The few to show: the surest, and then a pattern, which may explain all the others."""
        surest, others = self.insight.findings[:1], self.insight.findings[1:]
        others.sort(key=lambda finding: not finding.kind.suggests_cause)
        return [*surest, *others][:SHOWN_FINDINGS]

    @cached_property
    def weak(self) -> list[str]:
        return weak_without_finding(self.insight)

    @property
    def needs_help(self) -> bool:
        return bool(self.insight.findings or self.weak)

    @property
    def own_pin(self) -> Pin | None:
        return self.pin if self.pin and not self.pin.is_for_class else None

    @property
    def has_practice_game(self) -> bool:
        """Whether the recommended game was chosen to practise one of the child's findings."""
        return self.recommendation.why == Why.MEND

    @property
    def is_ready(self) -> bool:
        advice = self.recommendation
        return not self.needs_help and bool(advice.offered_game or advice.why == Why.MOVE_ON)

    @property
    def is_new(self) -> bool:
        return self.insight.answers < FEW_ANSWERS

    @cached_property
    def counts(self) -> Counter[Status]:
        return status_counts(self.insight)


def summaries_of(students: Iterable[User], span: Span) -> list[Summary]:
    """In the order given, in seven queries."""
    students = list(students)
    insights = insights_of(students)
    recommendations = recommendations_of(insights.values())
    settings = settings_of(students)
    measures = measures_of(students, since=span.since, until=span.until)
    play = _play_of(students, span)
    return [
        Summary(
            insight, recommendations[pk], settings[pk].pin, measures[pk], *play.get(pk, (0, None))
        )
        for pk, insight in insights.items()
    ]


def _play_of(students: Sequence[User], span: Span) -> dict[int, tuple[int, datetime | None]]:
    start, end = span.moments
    seats = Seat.objects.played().filter(
        player__in=students, match__started_at__lte=end, match__left_out=None
    )
    rows = seats.values_list("player").annotate(
        matches=Count("pk", filter=Q(match__active_at__gte=start)), last=Max("match__active_at")
    )
    return {pk: (matches, last) for pk, matches, last in rows}


class Needs(NamedTuple):
    """The little that a list of children shows of one, and how much more their own page has."""

    findings: list[Finding]
    weak: list[str]
    more: int

    @classmethod
    def of(cls, insight: Insight, findings: list[Finding]) -> "Needs":
        weak = weak_without_finding(insight)
        shown = [] if findings else weak[:SHOWN_WEAK]
        return cls(findings, shown, len(insight.findings) + len(weak) - len(findings) - len(shown))


@dataclass(frozen=True)
class Overview:
    summaries: list[Summary]

    @cached_property
    def needing_help(self) -> list[Summary]:
        """Those with the freshest wrong answer first, so that old news sinks."""

        def last_mistake(summary: Summary) -> int:
            findings = summary.insight.findings
            return max((slip.day or 0 for each in findings for slip in each.examples), default=0)

        return sorted((s for s in self.summaries if s.needs_help), key=last_mistake, reverse=True)

    @property
    def needs(self) -> Iterator[tuple[Summary, Needs]]:
        most = 1 if len(self.needing_help) > LONG_LIST else None
        for summary in self.needing_help:
            yield summary, Needs.of(summary.insight, summary.findings[:most])

    @cached_property
    def not_played(self) -> list[Summary]:
        return [summary for summary in self.summaries if not summary.matches]

    @cached_property
    def ready(self) -> list[Summary]:
        return [summary for summary in self.summaries if summary.is_ready]

    @cached_property
    def with_dismissed(self) -> list[Summary]:
        return [summary for summary in self.summaries if summary.insight.dismissed]

    @cached_property
    def pinned_without_finding(self) -> list[Summary]:
        """A pin outlasts the finding that it was for, so the teacher is reminded of it."""
        return [s for s in self.summaries if s.own_pin and not s.needs_help and not s.is_ready]

    @cached_property
    def with_steps(self) -> list[tuple[Summary, Standing | None]]:
        """Each child, with their place in any sequence that is assigned to them."""
        steps = current_steps_of(summary.student for summary in self.summaries)
        return [(summary, steps.get(summary.student.pk)) for summary in self.summaries]

    @property
    def are_all_new(self) -> bool:
        return all(summary.is_new for summary in self.summaries)

    @cached_property
    def knowledge(self) -> Share:
        shares = [summary.measures.knowledge for summary in self.summaries]
        return Share(sum(share.count for share in shares), sum(share.tries for share in shares))
